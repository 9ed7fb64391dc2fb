import { TIE } from '../contract/decision';
import { METHOD_TRAITS } from '../contract/methods';
import type { Result } from '../contract/result';
import type { Performance, Validation } from '../contract/statistics';
import { validatedInterval, wilson } from '../contract/wilson';
import { formatBrief, formatPercent } from './numbers';
import { errorsPhrase } from './wording';

/** How to sum up a confusion matrix. */
export interface Measure {
  name: string;
  /** What each class counts for; null for its share of the rows. */
  weights: number[] | null;
  /** [actual][predicted]. With costs, lower is better; without, the measure is a share of right predictions. */
  costs: number[][] | null;
}

export interface Score {
  value: number;
  /** 95%. */
  interval: [number, number];
  /** The best rule that always names one class, under the same measure. */
  baseline: { value: number; class: number };
  /** Where the whole interval lies against the baseline. */
  verdict: 'better' | 'unclear' | 'worse';
}

type Evaluated = Performance & Partial<Pick<Validation, 'group'>>;

export const ACCURACY: Measure = { name: 'accuracy', weights: null, costs: null };

/** A class is rare where the largest has more than this many times its rows. */
const RARE = 4;

function total(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function balancedAccuracy(classes: number): Measure {
  return { name: 'balanced accuracy', weights: Array<number>(classes).fill(1), costs: null };
}

/** The measure that the decision rule aims at, or that a rare class calls for. */
export function measureOf(
  { classes, costs, settings, method, twoClasses }: Result,
  { confusion }: Performance,
): Measure {
  const sizes = confusion.map(total);
  const largest = Math.max(...sizes);
  const areEven = sizes.every((size) => size === largest || size === 0);
  const priors = classes.map(({ prior }) => prior);
  const areEqual = priors.every((prior) => prior === priors[0]);
  const areSet = METHOD_TRAITS[method].hasPosteriors && settings.priors !== 'proportional' && !(areEqual && areEven);
  if (costs) return { name: `${areSet ? 'prior-weighted ' : ''}cost per row`, weights: areSet ? priors : null, costs };
  if (areSet && !areEqual) return { name: 'prior-weighted accuracy', weights: priors, costs: null };
  // A class of one row can never be found when that row is held out, so it does not count as rare.
  const hasRare = sizes.some((size, index) => size > 0 && classes[index].count > 1 && RARE * size < largest);
  return areSet || hasRare || (twoClasses?.threshold && !areEven) ? balancedAccuracy(classes.length) : ACCURACY;
}

/** The share of the rows that count as independent: each group is one trial. */
export function independence({ group, rows }: Evaluated): number {
  return group ? Math.min(1, group.count / rows) : 1;
}

/**
 * Every measure is a weighted mean of the rows' losses. Its interval is Wilson's, for the loss as a share of the worst
 * possible, at the effective sample size: Kish's, or the one that the classes' own variances give if that is smaller.
 */
export function scoreOf({ weights, costs }: Measure, evaluated: Evaluated): Score {
  const { confusion } = evaluated;
  const sizes = confusion.map(total);
  const given = sizes.map((size, index) => (size > 0 ? (weights?.[index] ?? size) : 0));
  const whole = total(given);
  const constant = sizes.map(() => 0);
  let [loss, worst, variance, squaredWeights] = [0, 0, 0, 0];
  confusion.forEach((counts, actual) => {
    const [size, share] = [sizes[actual], given[actual] / whole];
    if (size === 0) return;
    const losses = costs?.[actual] ?? counts.map((_, predicted) => Number(predicted !== actual));
    const mean = total(counts.map((count, predicted) => count * losses[predicted])) / size;
    const spread = total(counts.map((count, predicted) => count * (losses[predicted] - mean) ** 2)) / size;
    const most = share * Math.max(...losses);
    loss += share * mean;
    worst += most;
    variance += (share ** 2 * spread) / size;
    squaredWeights += most ** 2 / size;
    losses.forEach((each, predicted) => (constant[predicted] += share * each));
  });
  const trials = Math.min(worst ** 2 / squaredWeights, variance > 0 ? (loss * (worst - loss)) / variance : Infinity);
  const least = Math.min(...constant);
  const [right, independent] = [1 - Math.min(1, loss / worst), trials * independence(evaluated)];
  const ends =
    'group' in evaluated ? validatedInterval(right, independent, 1 - least / worst) : wilson(right, independent);
  const [high, low] = ends.map((end) => (worst > 0 ? (1 - end) * worst : 0));
  const shown = (value: number): number => (costs ? value : Math.max(0, 1 - value));
  return {
    value: shown(loss),
    interval: costs ? [low, high] : [shown(high), shown(low)],
    baseline: { value: shown(least), class: constant.indexOf(least) },
    verdict: high < least ? 'better' : low > least + TIE ? 'worse' : 'unclear',
  };
}

export function formatMeasure({ costs }: Measure, value: number): string {
  if (!costs) return formatPercent(value);
  return value >= 0.001 && value < 100 ? value.toPrecision(3) : formatBrief(value, 3);
}

/** "98.0% (3 errors in 150 rows; 95% interval 94.3% to 99.3%)". Only plain accuracy follows from the errors. */
export function scorePhrase(measure: Measure, evaluated: Evaluated): string {
  const { value, interval } = scoreOf(measure, evaluated);
  const errors = measure === ACCURACY ? `${errorsPhrase(evaluated)}; ` : '';
  const range = interval.map((end) => formatMeasure(measure, end)).join(' to ');
  return `${formatMeasure(measure, value)} (${errors}95% interval ${range})`;
}
