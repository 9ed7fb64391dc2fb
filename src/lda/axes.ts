import { dot, entryAt, rowOf, toRows, zeros, type Dense } from '../kernels/dense';
import { product } from '../kernels/product';
import { centred } from '../kernels/view';
import type { Covariance } from './covariance';
import type { Axes, BaseModel } from './model';
import { betweenRows, degreesOf, grandMeanOf } from './moments';
import { diagonalOf, timesScatter, type Scatter } from './scatter';

/** A centroid below this share of the axis's largest counts as zero when the axis is signed. */
const ZERO_CENTROID = 1e-6;

/**
 * The eigenvectors of inv(degrees · covariance) · Sb, scaled to unit variance under the covariance and
 * signed so that the first class off the origin lies on the negative side.
 */
export function discriminantAxes(covariance: Covariance, degrees: number, counts: number[], means: Dense): Axes {
  const most = Math.min(counts.filter((count) => count > 0).length - 1, means.columns);
  if (most < 1) return { eigenvalues: [], weights: zeros(0, means.columns), centroids: zeros(means.rows, 0) };
  const { values, vectors: weights } = covariance.directions(betweenRows(counts, means, degrees), most);
  const offsets = centred(means, grandMeanOf(counts, means));
  const unsigned = product(offsets, weights);
  values.forEach((_, axis) => {
    const along = counts.map((count, index) => (count > 0 ? entryAt(unsigned, index, axis) : 0));
    const largest = Math.max(...along.map(Math.abs));
    const first = along.find((centroid) => Math.abs(centroid) > ZERO_CENTROID * largest) ?? 0;
    if (first > 0) rowOf(weights, axis).forEach((weight, feature, row) => (row[feature] = -weight));
  });
  return { eigenvalues: values, weights, centroids: product(offsets, weights) };
}

/** The pooled standard deviations of a model's features, and its weights and structure coefficients in those units. */
export function standardizedAxes(
  { axes, counts, features }: BaseModel,
  within: Scatter,
): { deviations: number[]; standardized: number[][]; structure: number[][] } {
  const degrees = degreesOf(counts);
  const diagonal = diagonalOf(within);
  const deviations = features.map((feature) => Math.sqrt(diagonal[feature] / degrees));
  const canonical = toRows(axes.weights);
  const structure = toRows(timesScatter(axes.weights, within, features)).map((products, axis) => {
    const spread = Math.sqrt(dot(products, canonical[axis]) * degrees);
    return products.map((value, feature) =>
      spread * deviations[feature] > 0 ? value / (spread * deviations[feature]) : 0,
    );
  });
  return {
    deviations,
    structure,
    standardized: canonical.map((weights) => weights.map((weight, feature) => weight * deviations[feature])),
  };
}
