import type { Result } from '../../contract/result';
import { same } from '../../contract/same';
import type { Settings } from '../../contract/settings';
import type { Validation } from '../../contract/statistics';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import type { Fit, FitSpec } from '../fit/fit';
import { specOf } from '../fit/spec';
import type { HeldOut } from '../predict/predict';
import { crossValidate } from './cross-validate';
import { evaluateRepeats, lossOf } from './evaluate';
import { permutationTest } from './permutation';
import { hasClosedForm, planValidation, repeatsOf, type ValidationPlan } from './plan';
import type { Revalidate } from './second-opinions';

/** Computes a value, or takes it from the last run. The key names all that it depends on, but for the dataset. */
export type Cached = <Value>(key: unknown[], compute: () => Promise<Value> | Value) => Promise<Value>;

/** No model depends on the decision rule, so a change of priors, costs or threshold refits nothing that is not tuned. */
export function fitKeyOf(spec: FitSpec): unknown {
  return { ...spec, rule: null };
}

/** The ways to validate one fit. */
export interface Validator {
  /** The fits that predict each row without it. */
  heldOut(plan: ValidationPlan): Promise<HeldOut>;
  plan(change?: Partial<Settings>): ValidationPlan;
  revalidate: Revalidate;
  permute(plan: ValidationPlan, observed: Validation): Promise<Result['permutation']>;
}

export function validatorOf(
  context: RunContext,
  cached: Cached,
  dataset: Dataset,
  settings: Settings,
  spec: FitSpec,
  { stages }: Fit,
): Validator {
  const { trainingSet } = dataset;
  const plan = (change: Partial<Settings> = {}, own = spec): ValidationPlan =>
    planValidation(dataset, { ...settings, ...change }, hasClosedForm(own, stages));
  return {
    plan,
    heldOut: (own) => cached(['held out', fitKeyOf(spec), own], () => crossValidate(context, trainingSet, spec, own)),
    permute(own, observed) {
      // Tuning for each shuffle takes fifty times as long, so it is done only where tuning was asked for.
      const { search } = specOf(dataset, { ...settings, tune: settings.tune ?? false }).spec;
      const isStandIn = !same(search, spec.search);
      const trial = { spec: { ...spec, search }, plan: own, permutations: settings.permutations, isStandIn };
      return cached(['permutation', trial, lossOf(observed)], () =>
        permutationTest(context.at('Shuffling labels'), trainingSet, trial, observed),
      );
    },
    revalidate(change) {
      // The inner folds of tuning follow the outer ones.
      const changed = { ...specOf(dataset, { ...settings, ...change }).spec, rule: spec.rule };
      const plans = repeatsOf(plan(change, changed), settings.repeats);
      return cached(['evaluated', changed, plans], () => evaluateRepeats(context, trainingSet, changed, plans));
    },
  };
}
