import type { Notice } from '../../contract/notice';
import { counted, grouped, listed } from '../../contract/phrases';
import { addScaled, entryAt, sum, zeros, type Dense } from '../../kernels/dense';
import { copyOf, pick } from '../../kernels/view';
import { addToConfusion } from '../../lda/performance';
import { emptyReliability, reliabilitySums } from '../../lda/reliability';
import { evenlySpaced } from '../../lda/shuffle';
import { atypicalTest } from '../../lda/typicality';
import type { PortableClassifier } from '../../model/classifier';
import { columnsNeeded } from '../../transforms/table';
import type { RowJob, Rows } from '../data/rows';
import { startPredicting, type Predicted, type PredictJob } from './predict';

/** What is reported of one block of a new file. */
export interface Tallied {
  batches: Pick<Predicted, 'classes' | 'predicted'>[];
  reliability: Float64Array;
  atypical: number;
  incomplete: number;
  /** The values of a few rows. */
  sample: Dense;
}

const SAMPLE_ROWS = 64;
/** A file is unlike the training rows where this share of it is atypical, or outside a column's usual range. */
const MANY = 0.25;
/** A column whose values span less than this share of its usual range has shrunk, as after a change of unit. */
const SHRUNK = 1 / 200;
const [LEAST_OUTSIDE, LEAST_FOR_SPAN] = [3, 20];

/** Returns a function that predicts a block, handing each batch to `each`, and tallies it. */
export function startTally(job: PredictJob): (rows: Rows, each?: (batch: Predicted) => void) => Tallied {
  const predict = startPredicting(job);
  const markAtypical = atypicalTest();
  const inputs = columnsNeeded(job.classifier.transforms, job.classifier.model.features).length;
  return (rows, each) => {
    const sample = copyOf(pick(rows.values, evenlySpaced(rows.places.length, SAMPLE_ROWS)));
    const tallied: Tallied = { batches: [], reliability: emptyReliability(), atypical: 0, incomplete: 0, sample };
    for (const batch of predict(rows)) {
      const { classes, predicted, posteriors, valuesUsed } = batch;
      each?.(batch);
      tallied.batches.push({ classes, predicted });
      addScaled(tallied.reliability, 1, reliabilitySums(posteriors, classes, predicted));
      tallied.atypical += sum(markAtypical(batch));
      tallied.incomplete += valuesUsed?.filter((used) => used < inputs).length ?? 0;
    }
    return tallied;
  };
}

export const TALLY: RowJob<PredictJob, Tallied> = { name: 'tally', start: startTally };

/** The totals of a new file. */
export class FileTally {
  readonly confusion: Dense;
  readonly predicted: number[];
  readonly reliability = emptyReliability();
  incomplete = 0;
  private atypical = 0;
  private readonly columns: { seen: number; outside: number; least: number; most: number }[];

  constructor(private readonly classifier: PortableClassifier) {
    const { classes, features } = classifier;
    this.confusion = zeros(classes.length, classes.length);
    this.predicted = classes.map(() => 0);
    this.columns = features.map(() => ({ seen: 0, outside: 0, least: Infinity, most: -Infinity }));
  }

  add({ batches, reliability, atypical, incomplete, sample }: Tallied): void {
    for (const { classes, predicted } of batches) {
      addToConfusion(this.confusion, classes, predicted);
      for (const index of predicted) this.predicted[index]++;
    }
    addScaled(this.reliability, 1, reliability);
    this.atypical += atypical;
    this.incomplete += incomplete;
    this.classifier.ranges?.forEach(([low, high], place) => {
      const column = this.columns[place];
      for (let row = 0; row < sample.rows; row++) {
        const value = entryAt(sample, row, place);
        if (Number.isNaN(value)) continue;
        column.seen++;
        if (value < low || value > high) column.outside++;
        column.least = Math.min(column.least, value);
        column.most = Math.max(column.most, value);
      }
    });
  }

  /** Warns where many rows are unlike those that the model was fitted to. */
  notices(): Notice[] {
    const { features, ranges } = this.classifier;
    const rows = sum(this.predicted);
    const manyAtypical = this.atypical > 0 && this.atypical >= MANY * rows;
    const shifted = features.filter(({ level }, place) => {
      if (!ranges || level !== undefined) return false;
      const { seen, outside, least, most } = this.columns[place];
      if (outside >= Math.max(MANY * seen, manyAtypical ? 1 : LEAST_OUTSIDE)) return true;
      // Among many columns, some are nearly constant but for a rare large value, which a file may well lack.
      const [low, high] = ranges[place];
      return features.length <= 100 && seen >= LEAST_FOR_SPAN && most > least && most - least < SHRUNK * (high - low);
    });
    if (!manyAtypical && shifted.length === 0) return [];
    const names = listed(shifted.map(({ name }) => name));
    const findings = [
      manyAtypical &&
        `${grouped(this.atypical)} of ${counted(rows, 'row')} ${this.atypical === 1 ? 'is' : 'are'} unlike every class.`,
      shifted.length > 0 && `The values of ${names} are far from those that the model was fitted to.`,
      'Check the units and the columns. However high their posteriors, do not trust these predictions.',
    ];
    return [{ level: 'warning', message: findings.filter(Boolean).join(' ') }];
  }
}
