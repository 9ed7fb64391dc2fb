import type { TwoClasses } from '../contract/result';
import type { Curve } from '../contract/statistics';

type Boundary = NonNullable<TwoClasses['boundary']>;

export interface Counts {
  truePositives: number;
  falsePositives: number;
}

/** How many rows of each class have log-odds above a threshold. */
export function countsAbove(curve: Curve, threshold: number): Counts {
  const last = curve.thresholds.findLastIndex((each) => each > threshold);
  return { truePositives: curve.truePositives[last] ?? 0, falsePositives: curve.falsePositives[last] ?? 0 };
}

/** The same counts, from a confusion matrix. */
export function countsIn(confusion: number[][], positive: number): Counts {
  return { truePositives: confusion[positive][positive], falsePositives: confusion[1 - positive][positive] };
}

/** The confusion matrix that a threshold would give, [actual][predicted]. */
export function confusionAt(curve: Curve, positive: number, threshold: number): number[][] {
  const { truePositives, falsePositives } = countsAbove(curve, threshold);
  const negatives = [curve.negatives - falsePositives, falsePositives];
  const positives = [curve.positives - truePositives, truePositives];
  return positive === 1 ? [negatives, positives] : [positives.toReversed(), negatives.toReversed()];
}

export function scoreAt({ slope, intercept }: Boundary, logOdds: number): number {
  return (logOdds - intercept) / slope;
}

export function logOddsAt({ slope, intercept }: Boundary, score: number): number {
  return slope * score + intercept;
}
