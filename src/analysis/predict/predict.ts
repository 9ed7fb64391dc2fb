import type { Dense } from '../../kernels/dense';
import { scratchMatrix, withScratch } from '../../kernels/scratch';
import { copyOf, pick, slice } from '../../kernels/view';
import { alignScores } from '../../lda/alignment';
import { missingPlaces } from '../../lda/marginal';
import { methodOf } from '../../lda/methods/table';
import { sortIntoBuckets } from '../../lda/moments';
import { remotenessOf, type Remoteness } from '../../lda/typicality';
import type { Classifier } from '../../model/classifier';
import { columnsNeeded } from '../../transforms/table';
import { foldsOfRows, type Folds } from '../data/folds';
import type { Rows } from '../data/rows';
import type { SearchResult } from '../tuning/search';
import { startDeciding, type Decided, type RowDistances } from './decide';
import { measure, type Measured } from './measure';

/** What is kept of the fit without one fold. It decides by the rule of the fit to all rows, with its own calibration. */
export interface FoldFit extends Omit<Classifier, 'rule'> {
  singularClasses: number[];
  searched: Pick<SearchResult, 'chosen' | 'calibration'> | null;
}

export interface FoldFits {
  folds: Folds;
  fits: FoldFit[];
}

/**
 * How rows with a class are predicted: by the model that was fitted to them ("training"), as if each had been left out
 * ("closed form"), by the model of their fold, or as rows that the model has never seen ("new"), as unknowns always are.
 */
export type HeldOut = 'training' | 'closed form' | 'new' | FoldFits;

export interface PredictJob {
  classifier: Classifier;
  heldOut: HeldOut;
  /** Where set, a row with a class gets its scores from its fold's model, aligned to the classifier's axes. */
  scoredBy?: FoldFits;
}

/** Some rows with their held-out predictions, and with the full model's scores and predictions. Its matrices hold until the next. */
export interface Predicted
  extends Pick<Rows, 'places' | 'classes'>, Pick<Measured, 'columns' | 'scores'>, Decided, Remoteness {
  distances: RowDistances;
  /** For each row, how many of the classifier's inputs it has. Null where all rows have them all. */
  valuesUsed: Int32Array | null;
}

/** Rows are predicted in batches that keep each rows x classes matrix under this size. */
const BATCH_CELLS = 2 ** 19;

function overwriteRows(target: Dense, rows: Int32Array, { columns, data }: Dense): void {
  for (let index = 0; index < rows.length; index++) {
    for (let column = 0; column < columns; column++)
      target.data[rows[index] * columns + column] = data[index * columns + column];
  }
}

function overwrite(target: Remoteness, rows: Int32Array, source: Remoteness): void {
  for (const key of ['squared', 'f', 'df1', 'df2'] as const) {
    const [to, from] = [target[key], source[key]];
    for (let index = 0; index < from.length; index++) to[rows[index]] = from[index];
  }
}

function scratchCopy({ rows, columns, data }: Dense): Dense {
  const copy = scratchMatrix(rows, columns);
  copy.data.set(data);
  return copy;
}

/** Calls `each` with the rows of every bucket that has any. */
function forEachBucket(buckets: Int32Array, count: number, each: (bucket: number, rows: Int32Array) => void): void {
  const { order, starts } = sortIntoBuckets(buckets, count);
  for (let bucket = 0; bucket < count; bucket++)
    if (starts[bucket + 1] > starts[bucket]) each(bucket, order.subarray(starts[bucket], starts[bucket + 1]));
}

export function startPredicting({ classifier, heldOut, scoredBy }: PredictJob): (rows: Rows) => Generator<Predicted> {
  const { model, rule } = classifier;
  const { axes } = rule;
  const leaveOut = heldOut === 'closed form' ? methodOf(model).closedForm?.leaveOneOut(model) : undefined;
  const allUnseen = heldOut === 'closed form' || heldOut === 'new';
  const needed = columnsNeeded(classifier.transforms, model.features);
  const fits = typeof heldOut === 'object' ? heldOut.fits : [];
  const classifiers = [classifier, ...fits];
  const factors = [rule.calibration ?? 1, ...fits.map((fit) => fit.searched?.calibration ?? 1)];
  const decide = startDeciding(model.method, rule);
  const aligners = scoredBy?.fits.map((fit) => alignScores(fit.model, model)) ?? [];

  /** `folds` and `scoreFolds` have -1 for an unknown. */
  function predict(
    { places, values, classes }: Pick<Rows, 'places' | 'values' | 'classes'>,
    mayLack: boolean,
    folds?: Int32Array,
    scoreFolds?: Int32Array,
  ): Predicted {
    const { columns, inputs, scores, distances, incomplete } = measure(classifier, values, {
      axes,
      whole: allUnseen,
      mayLack,
    });
    const { decisive } = distances;
    const kept: RowDistances = { training: leaveOut || folds ? scratchCopy(decisive) : decisive, heldOut: decisive };
    leaveOut?.(inputs, classes, distances);
    const whole = allUnseen && distances.whole;
    const remoteness = remotenessOf(model, { ...distances, whole }, incomplete, leaveOut && classes);
    if (!allUnseen && (folds || classes.includes(-1))) {
      const classifierOfRow = folds ? folds.map((fold) => fold + 1) : classes.map((index) => (index < 0 ? 0 : -1));
      forEachBucket(classifierOfRow, classifiers.length, (index, rows) => {
        const each = classifiers[index];
        const own = measure(each, pick(values, rows), { axes, whole: model.isClassical, mayLack });
        overwriteRows(decisive, rows, own.distances.decisive);
        overwrite(remoteness, rows, remotenessOf(each.model, own.distances, own.incomplete));
      });
      if (factors.some((factor) => factor !== factors[0]))
        kept.calibrations = Float64Array.from(classifierOfRow, (index) => factors[index]);
    }
    if (scoredBy && scoreFolds) {
      forEachBucket(scoreFolds, aligners.length, (fold, rows) => {
        const own = measure(scoredBy.fits[fold], pick(values, rows), { axes, whole: false, mayLack });
        overwriteRows(scores, rows, aligners[fold](own.scores));
      });
    }
    const lacks = mayLack ? missingPlaces(copyOf(pick(values, null, needed))) : null;
    const valuesUsed = lacks && Int32Array.from(lacks, (missing) => needed.length - missing.length);
    return { places, classes, columns, scores, valuesUsed, distances: kept, ...remoteness, ...decide(kept) };
  }

  return function* (rows) {
    const folds = typeof heldOut === 'object' ? foldsOfRows(heldOut.folds, rows) : undefined;
    const scoreFolds = scoredBy && foldsOfRows(scoredBy.folds, rows);
    const { incomplete } = rows.block;
    const size = Math.ceil(BATCH_CELLS / model.counts.length);
    for (let top = 0; top < rows.places.length; top += size) {
      const cut = (values: Int32Array): Int32Array => values.subarray(top, top + size);
      const batch = {
        places: cut(rows.places),
        classes: cut(rows.classes),
        values: slice(rows.values, top, top + size),
      };
      const mayLack = !!incomplete && batch.places.some((place) => incomplete[place]);
      yield withScratch(() => predict(batch, mayLack, folds && cut(folds), scoreFolds && cut(scoreFolds)));
    }
  };
}
