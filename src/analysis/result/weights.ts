import { METHOD_TRAITS } from '../../contract/methods';
import type { Result, Weights } from '../../contract/result';
import { columnSquares } from '../../kernels/columns';
import { dot, rowOf, sum, toRows } from '../../kernels/dense';
import { viewOf } from '../../kernels/view';
import { standardizedAxes } from '../../lda/axes';
import type { ModelFit, ModelSpec } from '../../lda/fit';
import { partsOf } from '../../lda/methods/table';
import { betweenRows, degreesOf } from '../../lda/moments';
import { diagonalOf } from '../../lda/scatter';
import type { ShownFit } from '../fit/shown';

export type AxesReport = Pick<
  Result,
  | 'eigenvalues'
  | 'shares'
  | 'canonicalCorrelations'
  | 'weights'
  | 'structure'
  | 'importance'
  | 'means'
  | 'grandMean'
  | 'deviations'
  | 'centroids'
  | 'classSpaces'
>;

function classificationOf({ model, covariance }: ModelFit, shown: ShownFit): Weights['classification'] {
  if (!METHOD_TRAITS[model.method].isLinear) return null;
  const solved = covariance.solve(model.means);
  const weights = toRows(shown.expand(solved));
  // Components are taken about the grand mean, and the user's columns about zero.
  const shiftOf = (index: number): number =>
    shown.model === model ? 0 : dot(rowOf(solved, index), model.centre) - dot(weights[index], shown.model.centre);
  return {
    weights,
    constants: weights.map((_, index) => shiftOf(index) - dot(rowOf(solved, index), rowOf(model.means, index)) / 2),
  };
}

/** Each feature's share of variance that lies between the classes. */
function betweenShares({ model: { counts, means, features }, within }: ShownFit): number[] {
  const diagonal = diagonalOf(within);
  return Array.from(
    columnSquares(viewOf(betweenRows(counts, means, 1))),
    (between, place) => between / (between + diagonal[features[place]]) || 0,
  );
}

/**
 * The axes in all their forms. The classification functions still lack their log priors. Structure coefficients are
 * mostly noise where the rows are few, so features then rank by what each separates alone.
 */
export function describeAxes(fitted: ModelFit, shown: ShownFit, { pooling }: ModelSpec, fewRows: boolean): AxesReport {
  const { model } = shown;
  const { axes, counts, features } = model;
  const { eigenvalues } = axes;
  const degrees = degreesOf(counts);
  const { deviations, standardized, structure } = standardizedAxes(model, shown.within);
  const canonical = toRows(axes.weights);
  const centroids = toRows(axes.centroids);
  const total = sum(eigenvalues);
  const shares = eigenvalues.map((value) => value / total);
  const fisherScale = (centroids[1][0] - centroids[0][0]) / (pooling === 'equal' ? 2 : degrees);
  return {
    eigenvalues,
    shares,
    canonicalCorrelations: eigenvalues.map((value) => Math.sqrt(value / (1 + value))),
    weights: {
      canonical,
      constants: canonical.map((weights) => -dot(weights, model.centre)),
      standardized,
      unitLength: canonical.map((weights) => {
        const length = Math.sqrt(dot(weights, weights));
        return weights.map((weight) => weight / length);
      }),
      classification: classificationOf(fitted, shown),
      fisher: counts.length === 2 ? canonical[0].map((weight) => weight * fisherScale) : null,
    },
    structure,
    importance:
      fewRows || model.shrinkage > 0
        ? betweenShares(shown)
        : features.map((_, feature) =>
            shares.reduce((potency, share, axis) => potency + share * structure[axis][feature] ** 2, 0),
          ),
    means: toRows(model.means),
    grandMean: Array.from(model.centre),
    deviations,
    centroids,
    classSpaces:
      partsOf(model).classAxes?.map((own) => ({
        eigenvalues: own?.eigenvalues ?? [],
        weights: own ? toRows(own.weights) : [],
        centroids: own ? toRows(own.centroids) : [],
      })) ?? null,
  };
}

export function withPriors(weights: Result['weights'], priors: number[]): Result['weights'] {
  const { classification } = weights;
  const constants = classification?.constants.map((constant, index) => constant + Math.log(priors[index])) ?? [];
  return { ...weights, classification: classification && { ...classification, constants } };
}
