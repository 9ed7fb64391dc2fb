import { METHOD_NAMES, METHOD_TRAITS, type MethodName } from '../../contract/methods';
import { Refusal } from '../../contract/notice';
import type { Result } from '../../contract/result';
import type { Settings } from '../../contract/settings';
import type { Absent, Validation } from '../../contract/statistics';
import { sum } from '../../kernels/dense';
import { gainOver } from '../../lda/choice';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import { checkFit } from '../fit/check';
import { fit } from '../fit/fit';
import { specOf } from '../fit/spec';
import type { Batch } from '../predict/batches';
import { evaluate, medianRepeat } from './evaluate';
import { planValidation, repeatsOf, type ValidationPlan } from './plan';

const Z_95 = 1.96;

/** A method's validation, and each row's mean loss over the repeats. */
interface Entry {
  validation: Validation;
  losses: Float32Array;
}

async function enter(
  context: RunContext,
  dataset: Dataset,
  settings: Settings,
  plans: ValidationPlan[],
): Promise<Entry> {
  const { spec } = specOf(dataset, settings);
  const fitted = await fit(context, dataset.trainingSet, { ...spec, search: null });
  checkFit(dataset, spec, fitted);
  const { rule } = fitted;
  const losses = new Float32Array(sum(dataset.counts.ofClasses));
  const repeats: Validation[] = [];
  for (const plan of plans) {
    let next = 0;
    const addLosses = ({ classes, predicted }: Batch): void =>
      classes.forEach((own, row) => {
        if (own >= 0) losses[next++] += Number(own !== predicted[row]) / plans.length;
      });
    repeats.push(await evaluate(context, dataset.trainingSet, { ...spec, rule }, plan, addLosses));
  }
  return { validation: { ...medianRepeat(repeats), seed: settings.seed }, losses };
}

/** By McNemar's test, counting groups and not their rows; and with repeats, by more than the errors vary between them. */
function isClearlyWorse({ validation, losses }: Entry, best: Entry): boolean {
  const { group, rows, errors, repeats } = validation;
  const spread = repeats ? Math.max(...repeats) - Math.min(...repeats) : 0;
  const z = gainOver(losses, best.losses) * Math.sqrt((group?.count ?? rows) / rows);
  return z > Z_95 && errors - best.validation.errors > spread / 2;
}

/** Each method as it would run with these options, on the same folds. One that blends takes part only if it is chosen. */
export async function compareMethods(
  context: RunContext,
  dataset: Dataset,
  settings: Settings,
): Promise<Result['comparison']> {
  const plans = repeatsOf(planValidation(dataset, settings, false), settings.repeats);
  const outcomes = new Map<MethodName, Entry | Absent>();
  for (const method of METHOD_NAMES.filter((name) => name === settings.method || !METHOD_TRAITS[name].blends)) {
    try {
      outcomes.set(method, await enter(context, dataset, { ...settings, method, anyMethod: false }, plans));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcomes.set(method, { absent: error.message });
    }
  }
  const [best] = [...outcomes.values()]
    .filter((each) => 'losses' in each)
    .sort((first, second) => first.validation.errors - second.validation.errors);
  return Array.from(outcomes, ([method, entry]) =>
    'losses' in entry
      ? { ...entry.validation, method, scheme: entry.validation.method, clearlyWorse: isClearlyWorse(entry, best) }
      : { method, ...entry },
  );
}
