import type { DecisionRule } from '../../contract/decision';
import { METHOD_TRAITS } from '../../contract/methods';
import { Refusal, type Notice } from '../../contract/notice';
import type { Options } from '../../contract/options';
import { listed } from '../../contract/phrases';
import { resolveOptions, type Settings } from '../../contract/settings';
import { sum } from '../../kernels/dense';
import { labelText } from '../../table/values/cells';
import type { Dataset } from '../data/dataset';

/** The index of a class that an option names; -1 for one that the files have but this analysis leaves out. */
function classFinder({ classNames, reading }: Dataset, what: string, reset: Options): (name: string) => number {
  return (typed) => {
    const name = labelText(typed);
    if (classNames.includes(name) || reading.classNames.includes(name)) return classNames.indexOf(name);
    throw new Refusal(`The ${what} "${typed}" is not a class. The classes are ${listed(classNames)}.`, {
      remedies: [{ title: 'Use the default', options: reset }],
    });
  };
}

function priorsOf(dataset: Dataset, { priors }: Settings): number[] {
  const { classNames, moments } = dataset;
  const weights = moments.counts.map((count) => (priors === 'proportional' ? count : priors === 'equal' ? 1 : 0));
  if (typeof priors !== 'string') {
    const reset: Options = { priors: 'proportional' };
    const find = classFinder(dataset, 'prior for', reset);
    for (const given of priors) if (find(given.class) >= 0) weights[find(given.class)] = given.prior;
    const missing = classNames.filter((_, index) => weights[index] === 0);
    if (missing.length > 0) {
      throw new Refusal(`No prior is given for ${listed(missing)}. Give one for every class.`, {
        remedies: [{ title: 'Use proportional priors', options: reset }],
      });
    }
  }
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

function costsOf(dataset: Dataset, { costs }: Settings): number[][] | null {
  const { classNames } = dataset;
  const find = classFinder(dataset, 'cost for', { costs: [] });
  const given = costs
    .map(({ actual, predicted, cost }) => [find(actual), find(predicted), cost])
    .filter(([actual, predicted]) => actual >= 0 && predicted >= 0);
  if (given.every(([actual, predicted, cost]) => cost === (actual === predicted ? 0 : 1))) return null;
  const matrix = classNames.map((_, actual) =>
    classNames.map((_, predicted): number => (actual === predicted ? 0 : 1)),
  );
  for (const [actual, predicted, cost] of given) {
    if (actual === predicted && cost > 0)
      throw new Refusal(`Predicting "${classNames[actual]}" rightly is no error, so it can have no cost.`);
    if (actual !== predicted && cost === 0 && classNames.length === 2) {
      throw new Refusal(
        `If calling "${classNames[actual]}" "${classNames[predicted]}" costs nothing, every row is called "${classNames[predicted]}". Give a cost above 0.`,
      );
    }
    matrix[actual][predicted] = cost;
  }
  return matrix;
}

function positiveOf(dataset: Dataset, { positive }: Settings): number {
  const { classNames, moments } = dataset;
  const rarer = moments.counts[0] < moments.counts[1] ? 0 : 1;
  if (positive === undefined || classNames.length > 2) return rarer;
  const index = classFinder(dataset, 'positive class', { positive: classNames[rarer] })(positive);
  return index < 0 ? rarer : index;
}

/** The decision rule that the options ask for, as far as the method has a use for it. */
export function ruleOf(dataset: Dataset, settings: Settings): DecisionRule {
  const { hasPosteriors, usesAxes } = METHOD_TRAITS[settings.method];
  const classes = dataset.classNames.length;
  const asked = hasPosteriors ? settings : resolveOptions({});
  return {
    priors: priorsOf(dataset, asked),
    costs: costsOf(dataset, asked),
    axes: Math.min(classes - 1, (usesAxes && settings.axes) || Infinity),
    positive: positiveOf(dataset, asked),
    threshold: classes === 2 ? (asked.threshold ?? null) : null,
  };
}

/** Says which of the options have no effect. */
export function ruleNotices({ classNames }: Dataset, { method, axes, threshold }: Settings): Notice[] {
  const { shortName, hasPosteriors, usesAxes } = METHOD_TRAITS[method];
  const messages = [
    !hasPosteriors &&
      `${shortName} gives each row to the nearest class. It has no priors, costs, posteriors, threshold or ROC curve.`,
    !usesAxes && axes !== undefined && `${shortName} classifies on all features, so the number of axes has no effect.`,
    classNames.length > 2 &&
      threshold !== undefined &&
      'A threshold applies to two classes only, so it has no effect here.',
  ];
  return messages.filter((message) => message !== false).map((message) => ({ level: 'info', message }));
}
