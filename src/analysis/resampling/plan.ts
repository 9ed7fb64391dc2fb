import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import type { Settings } from '../../contract/settings';
import type { Validation } from '../../contract/statistics';
import { sum } from '../../kernels/dense';
import { methodOf } from '../../lda/methods/table';
import type { Dataset } from '../data/dataset';
import { dealFolds, type Folds } from '../data/folds';
import type { RowCounts } from '../data/summarize';
import type { Fit, FitSpec } from '../fit/fit';
import { belowDetection } from '../fit/prepare';

/** How rows are held out. */
export interface ValidationPlan extends Pick<Validation, 'method' | 'folds' | 'seed' | 'group'> {
  closedForm: boolean;
}

/** Whether leaving out one row needs no refit: nothing but the classical model was learned from the rows. */
export function hasClosedForm(spec: FitSpec, stages: Fit['stages']): boolean {
  const { shrinkage, stepwise, top, pca, robust, fill, search, rule } = spec;
  if (
    shrinkage ||
    stepwise ||
    top ||
    pca ||
    robust ||
    fill ||
    search ||
    stages.some((stage) => belowDetection(stage).length > 0)
  )
    return false;
  return (
    methodOf(spec).closedForm?.holds({ pooling: spec.pooling, allAxes: rule.axes === rule.priors.length - 1 }) === true
  );
}

export function planValidation(
  { counts, group: column }: Dataset,
  { validation, folds, seed, byRow }: Settings,
  mayUseClosedForm: boolean,
): ValidationPlan {
  const group = column === null || byRow ? null : { column, count: counts.groups.size };
  const units = group?.count ?? sum(counts.ofClasses);
  if (units < 2)
    throw new Refusal(`Column "${column}" has one value, so no group can be held out. Choose another group column.`);
  const exact = mayUseClosedForm && !group;
  if (validation === 'loo' || (exact && validation !== 'kfold' && validation !== 'blocks')) {
    if (!exact && units > LIMITS.refits) {
      throw new Refusal(
        `Leave-one-out has no closed form with these options, and ${grouped(units)} refits are more than the limit of ${grouped(LIMITS.refits)}.`,
        { remedies: [{ title: 'Use k-fold validation', options: { validation: 'kfold' } }] },
      );
    }
    return { method: 'loo', folds: units, seed, group, closedForm: exact };
  }
  return {
    method: validation === 'blocks' ? 'blocks' : 'kfold',
    folds: Math.min(folds, units),
    seed,
    group,
    closedForm: false,
  };
}

export function foldsOf(
  counts: RowCounts,
  classNames: string[],
  { method, folds, seed, group }: ValidationPlan,
): Folds {
  return dealFolds(counts, classNames, { folds, seed, byGroup: group !== null, contiguous: method === 'blocks' });
}

/** The plan of each repeat. Only shuffled folds differ from one to the next. */
export function repeatsOf(plan: ValidationPlan, repeats: number): ValidationPlan[] {
  return Array.from({ length: plan.method === 'kfold' ? repeats : 1 }, (_, repeat) => ({
    ...plan,
    seed: plan.seed + repeat,
  }));
}
