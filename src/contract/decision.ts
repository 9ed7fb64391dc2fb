import { prepareCosts } from './costs';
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
  /** No columns where the method has none, or they were not asked for. They hold until the next decisions. */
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

/** The factor on each row's log posteriors: one for all, or one for each. */
export type Calibration = number | Float64Array;

const factorAt = (calibration: Calibration, row: number): number =>
  typeof calibration === 'number' ? calibration : calibration[row];

/** For each row, the class with the highest log prior less half its squared distance. */
function mostProbable({ rows, columns: classes, data: distances }: ByClass, logPriors: Float64Array): Int32Array {
  const predicted = new Int32Array(rows);
  for (let row = 0, start = 0; row < rows; row++, start += classes) {
    let highest = -Infinity;
    let found = 0;
    // "| 0" spares the engine an overflow check on each index.
    for (let index = 0; index < classes; index++) {
      const log = logPriors[index] - 0.5 * distances[(start + index) | 0];
      if (log > highest + TIE) {
        found = index;
        highest = log;
      }
    }
    predicted[row] = found;
  }
  return predicted;
}

/**
 * Bayes' rule, by log-sum-exp about each row's `best` class, unless that is `spared`. A row with no class in reach keeps
 * the priors.
 */
function writePosteriors(
  { rows, columns: classes, data: distances }: ByClass,
  logPriors: Float64Array,
  best: Int32Array,
  calibration: Calibration,
  shares: Float64Array,
  spared: Uint8Array,
): void {
  for (let row = 0, start = 0; row < rows; row++, start += classes) {
    if (spared[best[row]]) continue;
    const factor = factorAt(calibration, row);
    const highest = logPriors[best[row]] - 0.5 * distances[start + best[row]];
    let total = 0;
    for (let index = 0; index < classes; index++) {
      const below =
        highest > -Infinity ? highest - (logPriors[index] - 0.5 * distances[(start + index) | 0]) : -logPriors[index];
      total += shares[(start + index) | 0] = expOfMinus(factor * below);
    }
    const inverse = 1 / total;
    for (let index = 0; index < classes; index++) shares[(start + index) | 0] *= inverse;
  }
}

function logOddsOf(
  { rows, data: distances }: ByClass,
  logPriors: Float64Array,
  positive: number,
  calibration: Calibration,
): Float64Array {
  const logOdds = new Float64Array(rows);
  const prior = logPriors[positive] - logPriors[1 - positive];
  for (let row = 0; row < rows; row++) {
    const evidence = (distances[2 * row + 1 - positive] - distances[2 * row + positive]) / 2;
    logOdds[row] = Math.max(-CERTAIN, Math.min(CERTAIN, factorAt(calibration, row) * (prior + (evidence || 0))));
  }
  return logOdds;
}

function cutAt(logOdds: Float64Array, threshold: number, positive: number): Int32Array {
  const predicted = new Int32Array(logOdds.length);
  for (let row = 0; row < predicted.length; row++) predicted[row] = positive ^ +!(logOdds[row] > threshold);
  return predicted;
}

/**
 * Returns a function that predicts a class for each row of squared distances. A method without posteriors takes the
 * nearest class. Without `withPosteriors`, they are worked out only where the prediction needs them.
 */
export function prepareRule(
  hasPosteriors: boolean,
  rule: Omit<DecisionRule, 'axes'>,
): (distances: ByClass, withPosteriors: boolean, calibration?: Calibration) => Decisions {
  const { positive, costs, priors } = rule;
  const logPriors = Float64Array.from(priors, (prior) => (hasPosteriors ? Math.log(prior) : 0));
  const hasOdds = hasPosteriors && priors.length === 2;
  const threshold = hasOdds && (costs || rule.threshold !== null) ? thresholdOf(rule) + TIE : null;
  const byCost = hasPosteriors && costs && !hasOdds ? prepareCosts(costs, TIE) : null;
  const none = new Uint8Array(priors.length);
  let room = new Float64Array(0);
  return (distances, withPosteriors, calibration = rule.calibration ?? 1) => {
    const { rows, columns } = distances;
    const best = mostProbable(distances, logPriors);
    const wanted = hasPosteriors && (withPosteriors || byCost !== null);
    const size = wanted ? rows * columns : 0;
    if (room.length < size) room = new Float64Array(size);
    const shares = room.subarray(0, size);
    if (wanted)
      writePosteriors(
        distances,
        logPriors,
        best,
        calibration,
        shares,
        byCost && !withPosteriors ? byCost.settled : none,
      );
    const logOdds = hasOdds ? logOddsOf(distances, logPriors, positive, calibration) : new Float64Array(0);
    const predicted =
      threshold !== null ? cutAt(logOdds, threshold, positive) : (byCost?.cheapest(shares, best) ?? best);
    return { predicted, posteriors: { rows, columns: wanted && withPosteriors ? columns : 0, data: shares }, logOdds };
  };
}
