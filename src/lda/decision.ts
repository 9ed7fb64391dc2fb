import { zeros, type Dense } from '../kernels/dense';
import type { Model, Rule } from './model';

export interface Decisions {
  predicted: Int32Array;
  /** rows x classes; no columns for class-dependent LDA. */
  posteriors: Dense;
  /** Of the positive class; empty unless there are posteriors of two classes. */
  logOdds: Float64Array;
}

/** Log posteriors closer than this are a tie, so that rounding never decides. */
export const TIE = 1e-9;
/** Stands for infinite log-odds, where one class could not be predicted. */
const CERTAIN = 1e6;

/** The log-odds above which the positive one of two classes is predicted. */
export function thresholdOf({ threshold, costs, positive }: Rule): number {
  return threshold ?? (costs ? Math.log(costs[1 - positive][positive] / costs[positive][1 - positive]) : 0);
}

function cheapest(posteriors: Float64Array, start: number, costs: number[][]): number {
  let found = 0;
  let least = Infinity;
  for (let predicted = 0; predicted < costs.length; predicted++) {
    let expected = 0;
    for (let actual = 0; actual < costs.length; actual++)
      expected += posteriors[start + actual] * costs[actual][predicted];
    if (expected < least * (1 - TIE)) {
      found = predicted;
      least = expected;
    }
  }
  return found;
}

/** Bayes' rule on squared distances, through log-sum-exp row by row. Class-dependent LDA takes the nearest class. */
export function decide({ method }: Model, rule: Rule, { rows, columns: classes, data: distances }: Dense): Decisions {
  const bayesian = method !== 'class-dependent';
  const logPriors = Float64Array.from(rule.priors, (prior) => (bayesian ? Math.log(prior) : 0));
  const predicted = new Int32Array(rows);
  const posteriors = zeros(rows, bayesian ? classes : 0);
  const logOdds = new Float64Array(bayesian && classes === 2 ? rows : 0);
  const { positive, costs } = rule;
  const threshold = logOdds.length > 0 && (costs || rule.threshold !== null) ? thresholdOf(rule) : null;
  const logs = new Float64Array(classes);
  const shares = posteriors.data;
  for (let row = 0, start = 0; row < rows; row++, start += classes) {
    let best = 0;
    let highest = -Infinity;
    for (let index = 0; index < classes; index++) {
      const log = (logs[index] = logPriors[index] - distances[start + index] / 2);
      if (log > highest + TIE) {
        best = index;
        highest = log;
      }
    }
    predicted[row] = best;
    if (!bayesian) continue;
    // No class is within reach, so the row tells nothing.
    if (highest === -Infinity) {
      logs.set(logPriors);
      highest = 0;
    }
    let total = 0;
    for (let index = 0; index < classes; index++) total += shares[start + index] = Math.exp(logs[index] - highest);
    const inverse = 1 / total;
    for (let index = 0; index < classes; index++) shares[start + index] *= inverse;
    if (classes === 2) logOdds[row] = Math.max(-CERTAIN, Math.min(CERTAIN, logs[positive] - logs[1 - positive]));
    if (threshold !== null) predicted[row] = logOdds[row] > threshold + TIE ? positive : 1 - positive;
    else if (costs) predicted[row] = cheapest(shares, start, costs);
  }
  return { predicted, posteriors, logOdds };
}

/** For two classes under LDA: log-odds = slope · score + intercept, and the score at which the prediction changes. */
export function boundaryOf(
  { axes: { centroids } }: Model,
  rule: Rule,
): { slope: number; intercept: number; cutOff: number } {
  const { positive, priors } = rule;
  const [towards, away] = [centroids.data[positive], centroids.data[1 - positive]];
  const slope = towards - away;
  const intercept = Math.log(priors[positive] / priors[1 - positive]) - (slope * (towards + away)) / 2;
  return { slope, intercept, cutOff: (thresholdOf(rule) - intercept) / slope };
}
