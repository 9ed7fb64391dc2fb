import { METHOD_TRAITS } from '../../contract/methods';
import type { Result } from '../../contract/result';
import { dot, rowOf, sum, toRows } from '../../kernels/dense';
import type { ModelFit, ModelSpec } from '../../lda/fit';
import { partsOf } from '../../lda/methods/table';
import { degreesOf } from '../../lda/moments';
import { diagonalOf, timesScatter } from '../../lda/scatter';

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

/** The axes in all their forms. The classification functions still lack their log priors. */
export function describeAxes({ model, within, covariance }: ModelFit, { pooling }: ModelSpec): AxesReport {
  const { axes, counts, features } = model;
  const { eigenvalues } = axes;
  const degrees = degreesOf(counts);
  const diagonal = diagonalOf(within);
  const deviations = features.map((feature) => Math.sqrt(diagonal[feature] / degrees));
  const canonical = toRows(axes.weights);
  const centroids = toRows(axes.centroids);
  const total = sum(eigenvalues);
  const shares = eigenvalues.map((value) => value / total);
  const structure = toRows(timesScatter(axes.weights, within, features)).map((products, axis) => {
    const spread = Math.sqrt(dot(products, canonical[axis]) * degrees);
    return products.map((value, feature) => (spread > 0 ? value / (spread * deviations[feature]) : 0));
  });
  const functions = METHOD_TRAITS[model.method].isLinear ? toRows(covariance.solve(model.means)) : null;
  const fisherScale = (centroids[1][0] - centroids[0][0]) / (pooling === 'equal' ? 2 : degrees);
  return {
    eigenvalues,
    shares,
    canonicalCorrelations: eigenvalues.map((value) => Math.sqrt(value / (1 + value))),
    weights: {
      canonical,
      constants: canonical.map((weights) => -dot(weights, model.centre)),
      standardized: canonical.map((weights) => weights.map((weight, feature) => weight * deviations[feature])),
      unitLength: canonical.map((weights) => {
        const length = Math.sqrt(dot(weights, weights));
        return weights.map((weight) => weight / length);
      }),
      classification: functions && {
        weights: functions,
        constants: functions.map((weights, index) => -dot(weights, rowOf(model.means, index)) / 2),
      },
      fisher: counts.length === 2 ? canonical[0].map((weight) => weight * fisherScale) : null,
    },
    structure,
    importance: features.map((_, feature) =>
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
