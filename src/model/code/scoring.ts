import { thresholdOf, TIE, type DecisionRule } from '../../contract/decision';
import { METHOD_TRAITS } from '../../contract/methods';
import { Refusal } from '../../contract/notice';
import { rowOf, toRows } from '../../kernels/dense';
import { partsOf } from '../../lda/methods/table';
import type { PrecisionFactor } from '../../lda/model';
import type { PortableClassifier } from '../classifier';

/** A squared distance: sum(diagonal · d²) - |rows · d|² with a diagonal, and |rows · d|² without. */
export interface Precision {
  /** The rows of a triangle stop at its diagonal. */
  rows: number[][];
  diagonal?: number[];
}

export interface Quadratic extends Precision {
  mean: number[];
}

/**
 * The arithmetic that every generated scorer does on the model's inputs. Posteriors go as exp(calibration · evidence),
 * where a class's evidence is its offset plus its centroid · the scores, or else minus half its squared distance.
 */
export type Scoring = { offsets: number[] } & (
  | { form: 'linear'; centre: number[]; weights: number[][]; centroids: number[][] }
  | { form: 'quadratic'; quadratics: Quadratic[] }
);

export function precisionOf({ factors, diagonal }: PrecisionFactor): Precision {
  const rows = toRows(factors);
  return diagonal ? { rows, diagonal: [...diagonal] } : { rows: rows.map((row, at) => row.slice(0, at + 1)) };
}

/** As in `decide`: within `tie`, the first class wins, and the negative one at a threshold. */
export type DecisionForm =
  | { by: 'threshold'; positive: number; threshold: number }
  | { by: 'costs'; costs: number[][]; tie: number }
  | { by: 'evidence'; tie: number };

export function decisionFormOf(rule: DecisionRule): DecisionForm {
  const { priors, costs, threshold, positive } = rule;
  if (priors.length === 2 && (costs || threshold !== null)) {
    return { by: 'threshold', positive, threshold: thresholdOf(rule) + TIE };
  }
  return costs ? { by: 'costs', costs, tie: TIE } : { by: 'evidence', tie: TIE };
}

export function scoringOf({ model, rule }: PortableClassifier): Scoring {
  const logPriors = rule.priors.map(Math.log);
  if (METHOD_TRAITS[model.method].isLinear) {
    // Of |scores - centroid|², the part that is the same for every class drops out.
    const centroids = toRows(model.axes.centroids).map((centroid) => centroid.slice(0, rule.axes));
    const offsets = centroids.map((centroid, at) => logPriors[at] - centroid.reduce((sum, c) => sum + c * c, 0) / 2);
    return { form: 'linear', offsets, centre: [...model.centre], weights: toRows(model.axes.weights), centroids };
  }
  const precisions = partsOf(model).classPrecisions?.filter((precision) => precision !== null);
  if (!precisions) {
    throw new Refusal(
      `No scoring code is written for ${METHOD_TRAITS[model.method].shortName}. Classify with a saved model.`,
    );
  }
  return {
    form: 'quadratic',
    offsets: precisions.map(({ logDeterminant }, at) => logPriors[at] - logDeterminant / 2),
    quadratics: precisions.map((precision, at) => ({ mean: [...rowOf(model.means, at)], ...precisionOf(precision) })),
  };
}
