import { CAPS } from '../../contract/limits';
import { same } from '../../contract/same';
import type { Case, Coordinate } from '../../contract/views';
import { rowOf, type Dense } from '../../kernels/dense';
import { pick } from '../../kernels/view';
import type { Model } from '../../lda/methods/table';
import { reliabilitySums } from '../../lda/reliability';
import { atypicalTest, distanceAt, typicalityAt, type Remoteness } from '../../lda/typicality';
import type { RunContext } from '../../runtime/context';
import { textAt, type Packed } from '../../table/read/block';
import { columnsNeeded } from '../../transforms/table';
import { copyPacked } from '../data/keep';
import type { RowSource } from '../data/row-source';
import type { RowJob, Rows } from '../data/rows';
import { valuesAlong } from '../views/along';
import { shareDistances, type Decided, type RowDistances } from './decide';
import { startPredicting, type Predicted, type PredictJob } from './predict';

/** What a batch has of the decisions. */
export interface Outcomes extends Omit<Decided, 'posteriors'> {
  /** See `reliabilitySums`. */
  reliability: Float64Array;
  /** Of the predicted class; empty where the method has none. */
  posterior: Float64Array;
  /** All posteriors of the first unknowns, by row. */
  unknownPosteriors: Map<number, number[]>;
}

/** A few numbers for each of some usable rows: small enough to send, and all that accumulators and lists need. */
export interface Batch extends Remoteness, Outcomes, Pick<Predicted, 'places' | 'classes' | 'valuesUsed'> {
  /** The rows' values on each of the job's coordinates. */
  along: Float64Array[];
  /** How many inputs the classifier has. */
  inputs: number;
  file: number;
  /** Of the whole block, like `names`. */
  lines: Float64Array;
  names: Packed | null;
  atypical: Uint8Array;
  /** Only for a job that asks for them. */
  distances: RowDistances | null;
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

export interface BatchJob extends PredictJob {
  shown?: Model;
  coordinates?: Coordinate[];
  withDistances?: boolean;
}

export function outcomesOf({ predicted, training, logOdds, posteriors }: Decided, classes: Int32Array): Outcomes {
  return {
    predicted,
    training,
    logOdds,
    reliability: reliabilitySums(posteriors, classes, predicted),
    posterior: posteriorsOfPredicted(posteriors, predicted),
    unknownPosteriors: posteriorsOfUnknowns(posteriors, classes),
  };
}

export function startBatches(job: BatchJob): (rows: Rows) => Batch[] {
  const { classifier, coordinates = [], shown = classifier.model } = job;
  const inputs = columnsNeeded(classifier.transforms, classifier.model.features).length;
  const predict = startPredicting(job);
  const markAtypical = atypicalTest();
  const firstAlike = coordinates.map((own) => coordinates.findIndex((other) => same(own, other)));
  return (rows) => {
    const { block } = rows;
    const source = {
      file: block.file,
      lines: block.lines.slice(0, block.rows),
      names: block.names ? copyPacked(block.names, block.rows) : null,
    };
    return Array.from(predict(rows), (predicted) => {
      const { places, classes, valuesUsed, squared, f, df1, df2, columns, scores } = predicted;
      const features = pick(columns, null, shown.features);
      const along: Float64Array[] = [];
      for (const [index, first] of firstAlike.entries())
        along.push(along[first] ?? valuesAlong(shown, coordinates[index], features, scores));
      return {
        ...source,
        ...outcomesOf(predicted, classes),
        ...{ places, classes, valuesUsed, squared, f, df1, df2, inputs, along },
        atypical: markAtypical(predicted),
        distances: job.withDistances ? shareDistances(predicted.distances) : null,
      };
    });
  };
}

export const PREDICT: RowJob<BatchJob, Batch[]> = { name: 'predict', start: startBatches };

/** Hands over the batches of all rows, in file order. */
export type ScanBatches = (
  context: RunContext,
  source: RowSource,
  job: BatchJob,
  take: (batch: Batch) => void,
) => Promise<void>;

export const scanBatches: ScanBatches = (context, source, job, take) =>
  source.scan(context, PREDICT, job, (batches) => batches.forEach(take));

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
