import { METHOD_NAMES } from '../../contract/methods';
import { Refusal } from '../../contract/notice';
import type { Result } from '../../contract/result';
import type { Settings } from '../../contract/settings';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import { checkFit } from '../fit/check';
import { fit, type FitSpec } from '../fit/fit';
import { ruleOf } from '../fit/rule';
import { evaluate } from './evaluate';
import { planValidation } from './plan';

/** Every method on the same folds, with the same shrinkage and selection. */
export async function compareMethods(
  context: RunContext,
  dataset: Dataset,
  base: FitSpec,
  settings: Settings,
): Promise<Result['comparison']> {
  const plan = planValidation(dataset, settings, false);
  const comparison: NonNullable<Result['comparison']> = [];
  for (const method of METHOD_NAMES) {
    try {
      const spec = { ...base, method, rule: ruleOf(dataset, { ...settings, method }) };
      const fitted = await fit(context, dataset.trainingSet, spec);
      checkFit(dataset, spec, fitted);
      const validation = await evaluate(context, dataset.trainingSet, { ...spec, rule: fitted.rule }, plan);
      comparison.push({ ...validation, method, scheme: plan.method });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      comparison.push({ method, absent: error.message });
    }
  }
  return comparison;
}
