import { expOfMinus } from './exponential';

/** A row for each case and a column for each class, stored row by row. */
export interface ByClass {
  rows: number;
  columns: number;
  data: Float64Array;
}

/**
 * How distances become a class. With D the squared distance to a class (LDA: between scores and centroid
 * on the first `axes` axes; QDA: Mahalanobis, plus the log determinant), posteriors go as prior · exp(-D / 2).
 * The first class wins a tie.
 */
export interface DecisionRule {
  priors: number[];
  /** [actual][predicted]: the class of least expected cost is predicted. Null: the most probable. */
  costs: number[][] | null;
  axes: number;
  /** Two classes: `positive` is predicted where its log-odds exceed `threshold`, which overrides costs. */
  positive: number;
  threshold: number | null;
  /** A factor on the log posteriors, which leaves the most probable class as it is. Unset: 1. */
  calibration?: number;
}

export interface Decisions {
  predicted: Int32Array;
  /** No columns where the method has none, or they were not asked for. */
  posteriors: ByClass;
  /** Of the positive class; empty unless there are posteriors of two classes. */
  logOdds: Float64Array;
}

/** Log posteriors closer than this are a tie, so that rounding never decides. */
export const TIE = 1e-9;
/** Stands for infinite log-odds, where one class could not be predicted. */
const CERTAIN = 1e6;

/** The log-odds above which the positive one of two classes is predicted. */
export function thresholdOf({ threshold, costs, positive }: Omit<DecisionRule, 'priors' | 'axes'>): number {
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

/** For each row, the class with the highest log prior less half its squared distance. */
function mostProbable({ rows, columns: classes, data: distances }: ByClass, logPriors: Float64Array): Int32Array {
  const predicted = new Int32Array(rows);
  for (let row = 0, start = 0; row < rows; row++, start += classes) {
    let highest = -Infinity;
    for (let index = 0; index < classes; index++) {
      const log = logPriors[index] - distances[start + index] / 2;
      if (log > highest + TIE) {
        predicted[row] = index;
        highest = log;
      }
    }
  }
  return predicted;
}

/** Bayes' rule, by log-sum-exp about each row's `best` class. A row with no class in reach keeps the priors. */
function posteriorsOf(
  { rows, columns: classes, data: distances }: ByClass,
  logPriors: Float64Array,
  best: Int32Array,
): ByClass {
  const shares = new Float64Array(rows * classes);
  for (let row = 0, start = 0; row < rows; row++, start += classes) {
    const highest = logPriors[best[row]] - distances[start + best[row]] / 2;
    let total = 0;
    for (let index = 0; index < classes; index++) {
      const below =
        highest > -Infinity ? highest - (logPriors[index] - distances[start + index] / 2) : -logPriors[index];
      total += shares[start + index] = expOfMinus(below);
    }
    const inverse = 1 / total;
    for (let index = 0; index < classes; index++) shares[start + index] *= inverse;
  }
  return { rows, columns: classes, data: shares };
}

function logOddsOf({ rows, data: distances }: ByClass, logPriors: Float64Array, positive: number): Float64Array {
  const logOdds = new Float64Array(rows);
  const prior = logPriors[positive] - logPriors[1 - positive];
  for (let row = 0; row < rows; row++) {
    const evidence = (distances[2 * row + 1 - positive] - distances[2 * row + positive]) / 2;
    logOdds[row] = Math.max(-CERTAIN, Math.min(CERTAIN, prior + (evidence || 0)));
  }
  return logOdds;
}

/**
 * Predicts a class for each row of squared distances. A method without posteriors takes the nearest class.
 * Without `withPosteriors`, they are worked out only where the prediction needs them.
 */
export function decide(
  hasPosteriors: boolean,
  rule: Omit<DecisionRule, 'axes'>,
  distances: ByClass,
  withPosteriors = true,
): Decisions {
  return prepareRule(hasPosteriors, rule)(distances, withPosteriors);
}

/** `decide` for many small calls under one rule, as a plot makes: the priors' logarithms are taken once. */
export function prepareRule(
  hasPosteriors: boolean,
  rule: Omit<DecisionRule, 'axes'>,
): (distances: ByClass, withPosteriors: boolean) => Decisions {
  const { positive, costs, calibration = 1 } = rule;
  const logPriors = Float64Array.from(rule.priors, (prior) => (hasPosteriors ? calibration * Math.log(prior) : 0));
  return (measured, withPosteriors) => {
    const distances =
      calibration === 1 ? measured : { ...measured, data: measured.data.map((value) => calibration * value) };
    const { rows, columns: classes } = distances;
    let predicted = mostProbable(distances, logPriors);
    const posteriors =
      hasPosteriors && (withPosteriors || costs)
        ? posteriorsOf(distances, logPriors, predicted)
        : { rows, columns: 0, data: new Float64Array(0) };
    const logOdds = hasPosteriors && classes === 2 ? logOddsOf(distances, logPriors, positive) : new Float64Array(0);
    if (logOdds.length > 0 && (costs || rule.threshold !== null)) {
      const threshold = thresholdOf(rule) + TIE;
      predicted = predicted.map((_, row) => (logOdds[row] > threshold ? positive : 1 - positive));
    } else if (hasPosteriors && costs)
      predicted = predicted.map((_, row) => cheapest(posteriors.data, row * classes, costs));
    return { predicted, posteriors, logOdds };
  };
}
