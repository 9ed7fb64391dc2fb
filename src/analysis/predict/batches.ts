import { CAPS } from '../../contract/limits';
import type { Case, Coordinate } from '../../contract/views';
import { rowOf, zeros, type Dense } from '../../kernels/dense';
import { pick } from '../../kernels/view';
import { addToConfusion } from '../../lda/performance';
import { atypicalTest, distanceAt, typicalityAt, type Remoteness } from '../../lda/typicality';
import type { RunContext } from '../../runtime/context';
import { textAt, type Packed } from '../../table/read/block';
import { copyPacked } from '../data/keep';
import type { RowSource } from '../data/row-source';
import type { Rows } from '../data/rows';
import { valuesAlong, type Projected } from '../views/project';
import { startPredicting, type Predicted, type PredictJob } from './predict';

/** A few numbers for each of some usable rows: small enough to send, and all that accumulators and lists need. */
export interface Batch extends Projected, Remoteness, Pick<Predicted, 'places' | 'training' | 'predicted' | 'logOdds'> {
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

function startBatches(job: PredictJob & { coordinates: Coordinate[] }): (rows: Rows) => Batch[] {
  const { coordinates } = job;
  const { model } = job.classifier;
  const predict = startPredicting(job);
  const markAtypical = atypicalTest();
  return (rows) => {
    const { block } = rows;
    const source = {
      file: block.file,
      lines: block.lines.slice(0, block.rows),
      names: block.names ? copyPacked(block.names, block.rows) : null,
    };
    return Array.from(predict(rows), ({ values, scores, posteriors, ...perRow }) => {
      const features = pick(values, null, model.features);
      return {
        ...source,
        ...perRow,
        posterior: posteriorsOfPredicted(posteriors, perRow.predicted),
        atypical: markAtypical(perRow),
        unknownPosteriors: posteriorsOfUnknowns(posteriors, perRow.classes),
        along: coordinates.map((coordinate) => valuesAlong(model, coordinate, features, scores)),
      };
    });
  };
}

export const PREDICT = { name: 'predict', start: startBatches };

/** A pass for the held-out predictions alone: actual x predicted. */
export async function confusionOf(context: RunContext, source: RowSource, job: PredictJob): Promise<Dense> {
  const size = job.classifier.model.counts.length;
  const confusion = zeros(size, size);
  await source.scan(context, PREDICT, { ...job, coordinates: [] }, (batches) => {
    for (const { classes, predicted } of batches) addToConfusion(confusion, classes, predicted);
  });
  return confusion;
}

export function nameAt({ names, places }: Batch, row: number): string | null {
  return names && textAt(names, places[row]);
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
  };
}
