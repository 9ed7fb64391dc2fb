import { addScaled, dot, entryAt, rowOf, squaredGap, tabulate, type Dense } from '../kernels/dense';
import { product } from '../kernels/product';
import { centred, copyOf, pick, type View } from '../kernels/view';
import { DEPENDENT } from './cholesky';
import type { Distances } from './distances';
import type { Metric, Model } from './model';
import { degreesOf } from './moments';

/*
 * Leaving out a row x of class c, with d = x - m_c and a = n_c / (n_c - 1), moves the class's mean so that
 * x - m_c becomes a · d, and takes a · dd' from its scatter. Sherman and Morrison's formula then gives every
 * distance under the refitted model from those under the full one.
 */

/** The share of the scatter along d that the other rows leave. At zero the refitted covariance is singular. */
function remainingShare(ownDistance: number, count: number, degrees: number): number {
  return 1 - ((count / (count - 1)) * ownDistance) / degrees;
}

/** Rewrites one row's squared distances, from `start` on. `gaps` are those between its class's mean and each class's. */
function downdate(
  data: Float64Array,
  start: number,
  gaps: Float64Array,
  own: number,
  count: number,
  degrees: number,
): void {
  const ownDistance = data[start + own];
  const stretch = count / (count - 1);
  const share = Math.max(remainingShare(ownDistance, count, degrees), DEPENDENT);
  const rescale = (degrees - 1) / degrees;
  const weight = stretch / (degrees * share);
  for (let index = 0; index < gaps.length; index++) {
    const inner = (ownDistance + data[start + index] - gaps[index]) / 2;
    data[start + index] = rescale * (data[start + index] + weight * inner * inner);
  }
  data[start + own] = (rescale * stretch * stretch * ownDistance) / share;
}

/**
 * Without this row some combination of features is constant within the classes, so a refit would leave out the last
 * feature in it. Dropping a feature is a projection in the whitened space: returns the distances after it.
 */
function withoutLastDependent(
  model: Model,
  { factors }: Metric,
  row: View,
  own: number,
): { distances: Float64Array; gaps: Float64Array } {
  const whitened = product(centred(model.means, copyOf(pick(row, null, model.features)).data), factors, {
    triangular: true,
  });
  const residual = rowOf(whitened, own).slice();
  for (let feature = factors.columns - 1; feature >= 0; feature--) {
    const direction = copyOf(pick(factors, null, [feature])).data;
    const length = dot(direction, direction);
    if (dot(direction, residual) ** 2 <= 1e-12 * length * dot(residual, residual)) continue;
    model.counts.forEach((_, index) =>
      addScaled(rowOf(whitened, index), -dot(rowOf(whitened, index), direction) / length, direction),
    );
    break;
  }
  const toEach = (from: Float64Array): Float64Array =>
    Float64Array.from(model.counts, (_, index) => squaredGap(from, rowOf(whitened, index)));
  return { distances: toEach(new Float64Array(factors.columns)), gaps: toEach(rowOf(whitened, own)) };
}

/** Squared distances between the centroids, classes x classes. */
export function centroidGaps({ axes: { centroids } }: Model): Dense {
  const each = Array.from({ length: centroids.rows }, (_, index) => rowOf(centroids, index));
  return tabulate(each.length, each.length, (first, second) => squaredGap(each[first], each[second]));
}

function leaveOutPooled(
  model: Model,
  pooled: Metric,
  gaps: Dense,
  rows: View,
  classes: Int32Array,
  { reported }: Distances,
): void {
  const degrees = degreesOf(model.counts);
  const { data, columns } = reported;
  const gapsOf = model.counts.map((_, index) => rowOf(gaps, index));
  for (let row = 0; row < classes.length; row++) {
    const own = classes[row];
    if (own < 0) continue;
    const count = model.counts[own];
    if (count === 1) {
      data[row * columns + own] = Infinity;
    } else if (remainingShare(entryAt(reported, row, own), count, degrees) > DEPENDENT) {
      downdate(data, row * columns, gapsOf[own], own, count, degrees);
    } else {
      const reduced = withoutLastDependent(model, pooled, pick(rows, [row]), own);
      data.set(reduced.distances, row * columns);
      downdate(data, row * columns, reduced.gaps, own, count, degrees);
    }
  }
}

/** Only the row's own class changes. If that turns singular, the row lies outside it altogether. */
function leaveOutQuadratic(model: Model, classes: Int32Array, { decisive, reported }: Distances): void {
  classes.forEach((own, row) => {
    if (own < 0) return;
    const at = row * reported.columns + own;
    const count = model.counts[own];
    const before = reported.data[at];
    const share = remainingShare(before, count, count - 1);
    if (share <= DEPENDENT) {
      reported.data[at] = decisive.data[at] = Infinity;
      return;
    }
    const rescale = (count - 2) / (count - 1);
    reported.data[at] = (rescale * (count / (count - 1)) ** 2 * before) / share;
    decisive.data[at] += reported.data[at] - before + Math.log(share) - model.features.length * Math.log(rescale);
  });
}

/** Returns a function that rewrites calibrated distances, on all axes, as if each row with a class had been left out of the fit. */
export function leaveOneOut(model: Model): (rows: View, classes: Int32Array, distances: Distances) => void {
  const { pooled } = model;
  if (!pooled) return (_rows, classes, distances) => leaveOutQuadratic(model, classes, distances);
  const gaps = centroidGaps(model);
  return (rows, classes, distances) => leaveOutPooled(model, pooled, gaps, rows, classes, distances);
}
