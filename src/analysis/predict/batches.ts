import { CAPS } from '../../contract/limits';
import type { Case, Coordinate } from '../../contract/views';
import { rowOf, type Dense } from '../../kernels/dense';
import { pick } from '../../kernels/view';
import type { Model } from '../../lda/methods/table';
import { reliabilitySums } from '../../lda/reliability';
import { atypicalTest, distanceAt, typicalityAt, type Remoteness } from '../../lda/typicality';
import { textAt, type Packed } from '../../table/read/block';
import { columnsNeeded } from '../../transforms/table';
import { copyPacked } from '../data/keep';
import type { Rows } from '../data/rows';
import { valuesAlong } from '../views/along';
import { startPredicting, type Predicted, type PredictJob } from './predict';

/** A few numbers for each of some usable rows: small enough to send, and all that accumulators and lists need. */
export interface Batch
  extends Remoteness, Pick<Predicted, 'places' | 'classes' | 'training' | 'predicted' | 'logOdds' | 'valuesUsed'> {
  /** The rows' values on each of the job's coordinates. */
  along: Float64Array[];
  /** How many inputs the classifier has. */
  inputs: number;
  /** See `reliabilitySums`. */
  reliability: Float64Array;
  file: number;
  /** Of the whole block, like `names`. */
  lines: Float64Array;
  names: Packed | null;
  /** Of the predicted class; empty where the method has none. */
  posterior: Float64Array;
  atypical: Uint8Array;
  /** All posteriors of the first unknowns, by row. */
  unknownPosteriors: Map<number, number[]>;
}

function posteriorsOfPredicted({ columns, data }: Dense, predicted: Int32Array): Float64Array {
  const posterior = new Float64Array(columns > 0 ? predicted.length : 0);
  for (let row = 0; row < posterior.length; row++) posterior[row] = data[row * columns + predicted[row]];
  return posterior;
}

function posteriorsOfUnknowns(posteriors: Dense, classes: Int32Array): Map<number, number[]> {
  const found = new Map<number, number[]>();
  if (posteriors.columns === 0) return found;
  for (let row = classes.indexOf(-1); row >= 0 && found.size < CAPS.unknowns; row = classes.indexOf(-1, row + 1))
    found.set(row, Array.from(rowOf(posteriors, row)));
  return found;
}

/** A job that can also place rows on coordinates, which are those of `shown`. */
export interface ViewJob extends PredictJob {
  /** The model in terms of the user's own columns. */
  shown: Model;
}

export function startBatches(job: PredictJob & { shown?: Model; coordinates?: Coordinate[] }): (rows: Rows) => Batch[] {
  const { classifier, coordinates = [], shown = classifier.model } = job;
  const inputs = columnsNeeded(classifier.transforms, classifier.model.features).length;
  const predict = startPredicting(job);
  const markAtypical = atypicalTest();
  return (rows) => {
    const { block } = rows;
    const source = {
      file: block.file,
      lines: block.lines.slice(0, block.rows),
      names: block.names ? copyPacked(block.names, block.rows) : null,
    };
    return Array.from(predict(rows), ({ columns, scores, posteriors, ...perRow }) => {
      return {
        ...source,
        ...perRow,
        inputs,
        reliability: reliabilitySums(posteriors, perRow.classes, perRow.predicted),
        posterior: posteriorsOfPredicted(posteriors, perRow.predicted),
        atypical: markAtypical(perRow),
        unknownPosteriors: posteriorsOfUnknowns(posteriors, perRow.classes),
        along: coordinates.map((coordinate) =>
          valuesAlong(shown, coordinate, pick(columns, null, shown.features), scores),
        ),
      };
    });
  };
}

export const PREDICT = { name: 'predict', start: startBatches };

export function nameAt({ names, places }: Batch, row: number): string | null {
  return names && textAt(names, places[row]);
}

export function isIncomplete({ valuesUsed, inputs }: Pick<Batch, 'valuesUsed' | 'inputs'>, row: number): boolean {
  return valuesUsed !== null && valuesUsed[row] < inputs;
}

export function caseAt(batch: Batch, row: number): Case {
  return {
    file: batch.file,
    line: batch.lines[batch.places[row]],
    name: nameAt(batch, row),
    class: batch.classes[row],
    predicted: batch.predicted[row],
    posterior: batch.posterior[row] ?? null,
    distance: distanceAt(batch, row),
    typicality: typicalityAt(batch, row),
    atypical: batch.atypical[row] === 1,
    ...(isIncomplete(batch, row) && { valuesUsed: batch.valuesUsed?.[row] }),
  };
}
