import { decide, type Decisions } from '../../contract/decision';
import { METHOD_TRAITS } from '../../contract/methods';
import type { Dense } from '../../kernels/dense';
import { pick, slice, type View } from '../../kernels/view';
import { scoresOf, type Distances } from '../../lda/distances';
import { methodOf } from '../../lda/methods/table';
import { sortIntoBuckets } from '../../lda/moments';
import { remotenessOf, type Remoteness } from '../../lda/typicality';
import type { Classifier } from '../../model/classifier';
import { foldsOfRows, type Folds } from '../data/folds';
import type { Rows } from '../data/rows';

/** What is kept of the fit without one fold. It decides by the rule of the fit to all rows. */
export interface FoldFit extends Omit<Classifier, 'rule'> {
  singularClasses: number[];
}

/**
 * How rows with a class are predicted: by the model that was fitted to them ("training"), as if each had been left out
 * ("closed form"), by the model of their fold, or as rows that the model has never seen ("new"), as unknowns always are.
 */
export type HeldOut = 'training' | 'closed form' | 'new' | { folds: Folds; fits: FoldFit[] };

export interface PredictJob {
  classifier: Classifier;
  heldOut: HeldOut;
}

type Predictions = Decisions & Remoteness;

/** Some rows with their held-out predictions, and with the full model's scores and predictions. */
export interface Predicted extends Pick<Rows, 'places' | 'values' | 'classes'>, Predictions {
  scores: Dense;
  training: Int32Array;
}

/** Rows are predicted in batches that keep each rows x classes matrix under this size. */
const BATCH_CELLS = 2 ** 20;

function decideBy({ model, rule }: Classifier, { decisive }: Distances, withPosteriors = true): Decisions {
  return decide(METHOD_TRAITS[model.method].hasPosteriors, rule, decisive, withPosteriors);
}

function predictNew(classifier: Classifier, values: View): Predictions {
  const { model, rule } = classifier;
  const distances = methodOf(model).distances(model, rule.axes, values, scoresOf(model, values), true);
  return { ...decideBy(classifier, distances), ...remotenessOf(model, distances) };
}

function overwrite(target: Predictions, rows: Int32Array, source: Predictions): void {
  for (const key of ['predicted', 'logOdds', 'squared', 'f', 'df1', 'df2'] as const) {
    const [to, from] = [target[key], source[key]];
    for (let index = 0; index < from.length; index++) to[rows[index]] = from[index];
  }
  const { columns, data } = source.posteriors;
  for (let index = 0; index < rows.length; index++) {
    for (let column = 0; column < columns; column++)
      target.posteriors.data[rows[index] * columns + column] = data[index * columns + column];
  }
}

export function startPredicting({ classifier, heldOut }: PredictJob): (rows: Rows) => Generator<Predicted> {
  const { model, rule } = classifier;
  const method = methodOf(model);
  const leaveOut = heldOut === 'closed form' ? method.closedForm?.leaveOneOut(model) : undefined;
  const allUnseen = heldOut === 'closed form' || heldOut === 'new';
  const classifiers = [
    classifier,
    ...(typeof heldOut === 'object' ? heldOut.fits.map((fit) => ({ ...fit, rule })) : []),
  ];

  /** `folds` has -1 for an unknown. */
  function predict(batch: Pick<Rows, 'places' | 'values' | 'classes'>, folds: Int32Array | null): Predicted {
    const { values, classes } = batch;
    const scores = scoresOf(model, values);
    const distances = method.distances(model, rule.axes, values, scores, allUnseen);
    const decisions = decideBy(classifier, distances, !leaveOut);
    const training = decisions.predicted.slice();
    leaveOut?.(values, classes, distances);
    const predictions = {
      ...(leaveOut ? decideBy(classifier, distances) : decisions),
      ...remotenessOf(model, { ...distances, whole: allUnseen && distances.whole }, leaveOut && classes),
    };
    if (!allUnseen && (folds || classes.includes(-1))) {
      const classifierOfRow = folds ? folds.map((fold) => fold + 1) : classes.map((index) => (index < 0 ? 0 : -1));
      const { order, starts } = sortIntoBuckets(classifierOfRow, classifiers.length);
      classifiers.forEach((each, index) => {
        const rows = order.subarray(starts[index], starts[index + 1]);
        if (rows.length > 0) overwrite(predictions, rows, predictNew(each, pick(values, rows)));
      });
    }
    return { ...batch, ...predictions, scores, training };
  }

  return function* (rows) {
    const folds = typeof heldOut === 'object' ? foldsOfRows(heldOut.folds, rows) : null;
    const size = Math.ceil(BATCH_CELLS / model.counts.length);
    for (let top = 0; top < rows.places.length; top += size) {
      const cut = (values: Int32Array): Int32Array => values.subarray(top, top + size);
      const batch = {
        places: cut(rows.places),
        classes: cut(rows.classes),
        values: slice(rows.values, top, top + size),
      };
      yield predict(batch, folds && cut(folds));
    }
  };
}
