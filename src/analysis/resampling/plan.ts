import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import type { Settings } from '../../contract/settings';
import type { Validation } from '../../contract/statistics';
import { sum } from '../../kernels/dense';
import { methodOf } from '../../lda/methods/table';
import type { Dataset } from '../data/dataset';
import { foldsByGroup, type Folds } from '../data/folds';
import type { RowCounts } from '../data/summarize';
import type { FitSpec } from '../fit/fit';

/** How rows are held out. */
export interface ValidationPlan extends Pick<Validation, 'method' | 'folds' | 'seed' | 'group'> {
  closedForm: boolean;
}

/** Whether leaving out one row needs no refit. */
export function hasClosedForm(spec: FitSpec): boolean {
  const { shrinkage, stepwise, pooling, rule } = spec;
  const allAxes = rule.axes === rule.priors.length - 1;
  return shrinkage === 0 && !stepwise && methodOf(spec).closedForm?.holds({ pooling, allAxes }) === true;
}

export function planValidation(
  { counts, group: column }: Dataset,
  { validation, folds, seed }: Settings,
  mayUseClosedForm: boolean,
): ValidationPlan {
  const group = column === null ? null : { column, count: counts.groups.size };
  const units = group?.count ?? sum(counts.ofClasses);
  if (units < 2)
    throw new Refusal(`Column "${column}" has one value, so no group can be held out. Choose another group column.`);
  const exact = mayUseClosedForm && !group;
  if (validation === 'loo' || (exact && validation !== 'kfold')) {
    if (!exact && units > LIMITS.refits) {
      throw new Refusal(
        `Leave-one-out has no closed form with these options, and ${grouped(units)} refits are more than the limit of ${grouped(LIMITS.refits)}.`,
        { remedies: [{ title: 'Use k-fold validation', options: { validation: 'kfold' } }] },
      );
    }
    return { method: 'loo', folds: units, seed, group, closedForm: exact };
  }
  return { method: 'kfold', folds: Math.min(folds, units), seed, group, closedForm: false };
}

export function dealFolds(counts: RowCounts, classNames: string[], { folds: count, seed }: ValidationPlan): Folds {
  return counts.groups.size > 0
    ? foldsByGroup(counts.groups, classNames, count, seed)
    : { count, seed, classCounts: counts.ofClasses, firstRanks: counts.firstRanks };
}
