import type { Dense } from '../../kernels/dense';
import { pick, slice, type View } from '../../kernels/view';
import { decide, type Decisions } from '../../lda/decision';
import { distancesOf, scoresOf } from '../../lda/distances';
import { leaveOneOut } from '../../lda/leave-one-out';
import type { Model, Rule } from '../../lda/model';
import { sortIntoBuckets } from '../../lda/moments';
import { remotenessOf, type Remoteness } from '../../lda/typicality';
import type { Block } from '../../table/read/block';
import { foldsOfRows, type Folds } from '../folds';
import { rowReader, type Columns, type Usable } from '../rows/usable';

/**
 * How rows with a class are judged: by the model that was fitted to them ("training"), as if each had been left out
 * ("closed form"), by the model of their fold, or as rows that the model has never seen ("new"), as unknowns always are.
 */
export type HeldOut = 'training' | 'closed form' | 'new' | { folds: Folds; models: Model[] };

export interface Judging extends Columns {
  model: Model;
  rule: Rule;
  heldOut: HeldOut;
}

type Verdicts = Decisions & Remoteness;

/** Some usable rows, with the full model's scores and predictions, and the held-out verdicts. */
export interface Judged extends Usable, Verdicts {
  scores: Dense;
  training: Int32Array;
}

/** Rows are judged in batches that keep each rows x classes matrix under this size. */
const BATCH_CELLS = 2 ** 20;

function judgeAsNew(model: Model, rule: Rule, rows: View): Verdicts {
  const distances = distancesOf(model, rule.axes, rows, scoresOf(model, rows), true);
  return { ...decide(model, rule, distances.decisive), ...remotenessOf(model, distances) };
}

function overwrite(target: Verdicts, rows: Int32Array, source: Verdicts): void {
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

export function startJudging(job: Judging): (block: Block, ordinal: number) => Generator<Judged> {
  const { model, rule, heldOut } = job;
  const read = rowReader(job);
  const leaveOut = heldOut === 'closed form' ? leaveOneOut(model) : null;
  const calibrate = heldOut === 'closed form' || heldOut === 'new';
  const judges = typeof heldOut === 'object' ? [model, ...heldOut.models] : [model];

  /** `folds` has -1 for an unknown. */
  function judge(batch: Usable, folds: Int32Array | null): Judged {
    const { values, classes } = batch;
    const scores = scoresOf(model, values);
    const distances = distancesOf(model, rule.axes, values, scores, calibrate);
    const decisions = decide(model, rule, distances.decisive, !leaveOut);
    const training = decisions.predicted.slice();
    leaveOut?.(values, classes, distances);
    const verdicts = {
      ...(leaveOut ? decide(model, rule, distances.decisive) : decisions),
      ...remotenessOf(
        model,
        { ...distances, calibrated: calibrate && distances.calibrated },
        leaveOut ? classes : undefined,
      ),
    };
    if (!calibrate && (folds || classes.includes(-1))) {
      const judgeOfRow = folds ? folds.map((fold) => fold + 1) : classes.map((index) => (index < 0 ? 0 : -1));
      const { order, starts } = sortIntoBuckets(judgeOfRow, judges.length);
      judges.forEach((each, index) => {
        const rows = order.subarray(starts[index], starts[index + 1]);
        if (rows.length > 0) overwrite(verdicts, rows, judgeAsNew(each, rule, pick(values, rows)));
      });
    }
    return { ...batch, ...verdicts, scores, training };
  }

  return function* (block, ordinal) {
    const usable = read(block);
    const folds = typeof heldOut === 'object' ? foldsOfRows(heldOut.folds, block, ordinal, usable) : null;
    const size = Math.ceil(BATCH_CELLS / job.classNames.length);
    for (let top = 0; top < usable.places.length; top += size) {
      const cut = (values: Int32Array): Int32Array => values.subarray(top, top + size);
      const batch = {
        places: cut(usable.places),
        classes: cut(usable.classes),
        values: slice(usable.values, top, top + size),
      };
      yield judge(batch, folds && cut(folds));
    }
  };
}
