import { thresholdOf, type DecisionRule } from '../contract/decision';
import type { BaseModel } from './model';

/** For two classes under LDA: log-odds = slope · score + intercept, and the score at which the prediction changes. */
export function boundaryOf(
  { axes: { centroids } }: BaseModel,
  rule: DecisionRule,
): { slope: number; intercept: number; cutOff: number } {
  const { positive, priors, calibration = 1 } = rule;
  const [towards, away] = [centroids.data[positive], centroids.data[1 - positive]];
  const slope = calibration * (towards - away);
  const intercept = calibration * Math.log(priors[positive] / priors[1 - positive]) - (slope * (towards + away)) / 2;
  const cutOff = (thresholdOf(rule) - intercept) / slope;
  // Scores have unit variance, so anything this small is rounding.
  return { slope, intercept, cutOff: Math.abs(cutOff) < 1e-12 * Math.abs(slope) ? 0 : cutOff };
}
