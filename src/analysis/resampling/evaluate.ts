import type { DecisionRule } from '../../contract/decision';
import type { Performance, Validation } from '../../contract/statistics';
import { validatedInterval } from '../../contract/wilson';
import { zeros, type Dense } from '../../kernels/dense';
import { addToConfusion, performanceOf } from '../../lda/performance';
import type { RunContext } from '../../runtime/context';
import { sourceOf, type TrainingSet } from '../data/training-set';
import { fit, type FitSpec } from '../fit/fit';
import { PREDICT, type Batch } from '../predict/batches';
import { crossValidate } from './cross-validate';
import type { ValidationPlan } from './plan';

export function validationOf(
  { method, folds, seed, group }: ValidationPlan,
  confusion: Dense,
  rule: DecisionRule,
): Validation {
  const performance = performanceOf(confusion, rule.costs);
  const interval = validatedInterval(performance.accuracy, group?.count ?? performance.rows, performance.baseline);
  return { method, folds, seed, group, repeats: null, ...performance, interval };
}

export const lossOf = ({ cost, errors }: Pick<Performance, 'cost' | 'errors'>): number => cost ?? errors;

/** Calibration changes a prediction only under costs or a threshold, so it is spared where only predictions count. */
function forPredictions(spec: FitSpec): FitSpec {
  const { search, rule } = spec;
  if (!search || rule.costs || rule.threshold !== null) return spec;
  return { ...spec, search: search.grid.length > 1 ? { ...search, calibrate: false } : null };
}

/** The validated performance of a way of fitting, where nothing else is wanted of it. `each` hears of every batch. */
export async function evaluate(
  context: RunContext,
  set: TrainingSet,
  asked: FitSpec,
  plan: ValidationPlan,
  each?: (batch: Batch) => void,
): Promise<Validation> {
  const spec = forPredictions(asked);
  const heldOut = await crossValidate(context, set, spec, plan);
  // With folds, any model serves for the training predictions, which are not counted here.
  const { transforms, model } = typeof heldOut === 'object' ? heldOut.fits[0] : await fit(context, set, spec);
  const confusion = zeros(model.counts.length, model.counts.length);
  await sourceOf(set).scan(
    context,
    PREDICT,
    { classifier: { transforms, model, rule: spec.rule }, heldOut },
    (batches) => {
      for (const batch of batches) {
        addToConfusion(confusion, batch.classes, batch.predicted);
        each?.(batch);
      }
    },
  );
  return validationOf(plan, confusion, spec.rule);
}

/** The repeat with the median loss, the worse of two, and with the errors of all. */
export function medianRepeat(repeats: Validation[]): Validation {
  const median = repeats.toSorted((first, second) => lossOf(first) - lossOf(second))[repeats.length >> 1];
  return { ...median, repeats: repeats.length > 1 ? repeats.map(({ errors }) => errors) : null };
}

export async function evaluateRepeats(
  context: RunContext,
  set: TrainingSet,
  spec: FitSpec,
  plans: ValidationPlan[],
): Promise<Validation> {
  const repeats: Validation[] = [];
  for (const plan of plans) repeats.push(await evaluate(context, set, spec, plan));
  return medianRepeat(repeats);
}
