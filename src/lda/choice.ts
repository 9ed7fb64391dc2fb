import { prepareRule } from '../contract/decision';
import { dot, entryAt, rowOf, sum, type Dense } from '../kernels/dense';

/** How one setting did on held-out rows. */
export interface TrialScore {
  /** Each row's share of the error. */
  losses: Float64Array;
  error: number;
  brier: number;
}

/**
 * Scores the held-out distances of each trial, which list the rows one or more times over. `weights`, which add up
 * to 1, are what each class counts for, and serve as its prior.
 */
export function scoreTrials(
  trials: Dense[],
  classes: Int32Array,
  weights: number[],
  hasPosteriors: boolean,
): TrialScore[] {
  const counts = weights.map((_, index) => classes.filter((own) => own === index).length);
  const decideBy = prepareRule(hasPosteriors, { priors: weights, costs: null, positive: 0, threshold: null });
  return trials.map((distances) => {
    const { predicted, posteriors } = decideBy(distances, true);
    const losses = new Float64Array(classes.length);
    const deals = distances.rows / classes.length;
    let brier = 0;
    predicted.forEach((found, at) => {
      const row = at % classes.length;
      const own = classes[row];
      if (found !== own) losses[row] += weights[own] / counts[own] / deals;
      if (hasPosteriors) brier += dot(rowOf(posteriors, at), rowOf(posteriors, at)) - 2 * entryAt(posteriors, at, own);
    });
    return { losses, error: sum(losses), brier };
  });
}

/**
 * By how many standard errors the rival's losses are lower: McNemar's z where each is 0 or 1. `groups` number the
 * rows' groups from 0, each of which is one piece of evidence. `doubt` is a difference that chance may have hidden.
 */
export function gainOver(losses: ArrayLike<number>, rival: ArrayLike<number>, groups?: Int32Array, doubt = 0): number {
  const gains = new Float64Array(losses.length);
  for (let row = 0; row < losses.length; row++) gains[groups?.[row] ?? row] += losses[row] - rival[row];
  return sum(gains) / Math.sqrt(dot(gains, gains) + doubt ** 2) || 0;
}

/** The trial with the least error, ties going by Brier score; but the first unless that one gains `clearly` on it. */
export function chooseTrial(scores: TrialScore[], clearly: number | null, groups?: Int32Array): number {
  const best = scores.reduce((found, { error, brier }, trial) => {
    const excess = error - scores[found].error;
    return excess < -1e-12 || (excess < 1e-12 && brier < scores[found].brier - 1e-9) ? trial : found;
  }, 0);
  // Losses are averaged over the deals, so without one row of doubt a few fractions of a row would pass for a clear gain.
  const oneRow = 1 / scores[0].losses.length;
  return clearly === null || gainOver(scores[0].losses, scores[best].losses, groups, oneRow) > clearly ? best : 0;
}
