import { Refusal } from '../../contract/notice';
import { rowOf, toRows } from '../../kernels/dense';
import { thresholdOf, TIE } from '../../lda/decision';
import type { Rule } from '../../lda/model';
import type { Trained } from '../model-file';

/** A squared distance: sum(diagonal · d²) - |rows · d|² with a diagonal, and |rows · d|² without. */
export interface Quadratic {
  mean: number[];
  /** The rows of a triangle stop at its diagonal. */
  rows: number[][];
  diagonal: number[] | null;
}

/**
 * The arithmetic that every generated scorer does. Posteriors go as exp(evidence), where a class's evidence
 * is its offset plus, for LDA, its centroid · the scores or, for QDA, minus half its squared distance.
 */
export type Scoring = { offsets: number[] } & (
  | { method: 'lda'; centre: number[]; weights: number[][]; centroids: number[][] }
  | { method: 'qda'; quadratics: Quadratic[] }
);

/** As in `decide`: within `tie`, the first class wins, and the negative one at a threshold. */
export type Choice =
  | { by: 'threshold'; positive: number; threshold: number }
  | { by: 'costs'; costs: number[][]; tie: number }
  | { by: 'evidence'; tie: number };

export function choiceOf(rule: Rule): Choice {
  const { priors, costs, threshold, positive } = rule;
  if (priors.length === 2 && (costs || threshold !== null)) {
    return { by: 'threshold', positive, threshold: thresholdOf(rule) + TIE };
  }
  return costs ? { by: 'costs', costs, tie: TIE } : { by: 'evidence', tie: TIE };
}

export function scoringOf({ model, rule }: Trained): Scoring {
  const logPriors = rule.priors.map(Math.log);
  if (model.method === 'lda') {
    // Of |scores - centroid|², the part that is the same for every class drops out.
    const centroids = toRows(model.axes.centroids).map((centroid) => centroid.slice(0, rule.axes));
    const offsets = centroids.map((centroid, at) => logPriors[at] - centroid.reduce((sum, c) => sum + c * c, 0) / 2);
    return { method: 'lda', offsets, centre: [...model.centre], weights: toRows(model.axes.weights), centroids };
  }
  const metrics = model.classMetrics?.filter((metric) => metric !== null);
  if (!metrics) {
    throw new Refusal('Scoring code is written for LDA and QDA. For class-dependent LDA, classify with a saved model.');
  }
  return {
    method: 'qda',
    offsets: metrics.map(({ logDeterminant }, at) => logPriors[at] - logDeterminant / 2),
    quadratics: metrics.map(({ factors, diagonal }, at) => ({
      mean: [...rowOf(model.means, at)],
      rows: toRows(factors).map((row, index) => (diagonal ? row : row.slice(0, index + 1))),
      diagonal: diagonal && [...diagonal],
    })),
  };
}
