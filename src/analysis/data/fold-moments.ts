import {
  detached,
  momentsOf,
  MomentSum,
  sortIntoBuckets,
  type KeepClassScatters,
  type Moments,
} from '../../lda/moments';
import type { RunContext } from '../../runtime/context';
import { foldsOfRows, type Folds } from './folds';
import { pickRows, type RowJob } from './rows';
import { sourceOf, type TrainingSet } from './training-set';

/** The moments of each fold's own rows. */
export const FOLD_MOMENTS: RowJob<{ folds: Folds; keep: KeepClassScatters }, Moments[]> = {
  name: 'fold moments',
  start:
    ({ folds, keep }) =>
    (rows) => {
      const { order, starts } = sortIntoBuckets(foldsOfRows(folds, rows), folds.count);
      return Array.from({ length: folds.count }, (_, fold) => {
        const { values, classes } = pickRows(rows, order.subarray(starts[fold], starts[fold + 1]));
        return detached(momentsOf(values, classes, rows.classNames.length, keep));
      });
    },
};

/** Takes one pass, and returns a function that merges the moments of all folds but one. */
export async function momentsWithoutEachFold(
  context: RunContext,
  set: TrainingSet,
  folds: Folds,
): Promise<(fold: number) => Moments> {
  const keep = set.keepClassScatters;
  const order = [...set.classNames.keys()];
  const sums = Array.from({ length: folds.count }, () => new MomentSum(set.width, keep));
  await sourceOf(set).scan(context, FOLD_MOMENTS, { folds, keep }, (parts) =>
    parts.forEach((part, fold) => sums[fold].add(part)),
  );
  const ofFolds = sums.map((each) => each.moments(order));
  return (fold) => {
    const others = new MomentSum(set.width, keep);
    for (const moments of ofFolds.toSpliced(fold, 1)) others.add(moments);
    return others.moments(order);
  };
}
