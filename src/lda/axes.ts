import { entryAt, rowOf, zeros, type Dense } from '../kernels/dense';
import { product } from '../kernels/product';
import { centred } from '../kernels/view';
import type { Covariance } from './covariance';
import type { Axes } from './model';
import { betweenRows, grandMeanOf } from './moments';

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
