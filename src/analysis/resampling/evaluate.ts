import type { DecisionRule } from '../../contract/decision';
import type { Validation } from '../../contract/statistics';
import type { Dense } from '../../kernels/dense';
import { performanceOf } from '../../lda/performance';
import type { RunContext } from '../../runtime/context';
import { sourceOf, type TrainingSet } from '../data/training-set';
import { fit, type FitSpec } from '../fit/fit';
import { confusionOf } from '../predict/batches';
import { crossValidate } from './cross-validate';
import type { ValidationPlan } from './plan';

export function validationOf(
  { method, folds, seed, group }: ValidationPlan,
  confusion: Dense,
  rule: DecisionRule,
): Validation {
  return { method, folds, seed, group, ...performanceOf(confusion, rule.costs, group?.count) };
}

/** The validated performance of a way of fitting, where nothing else is wanted of it. */
export async function evaluate(
  context: RunContext,
  set: TrainingSet,
  spec: FitSpec,
  plan: ValidationPlan,
): Promise<Validation> {
  const heldOut = await crossValidate(context, set, spec, plan);
  // With folds, any model serves for the training predictions, which are not counted here.
  const { model } = typeof heldOut === 'object' ? heldOut.fits[0] : await fit(context, set, spec);
  const job = { classifier: { model, rule: spec.rule }, heldOut };
  return validationOf(plan, await confusionOf(context, sourceOf(set), job), spec.rule);
}
