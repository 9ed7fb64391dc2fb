import { addScaled, dot, entryAt, rowOf, squaredDistance, tabulate, type Dense } from '../kernels/dense';
import { product } from '../kernels/product';
import { centred, copyOf, pick, type View } from '../kernels/view';
import { DEPENDENT } from './cholesky';
import type { LeaveOneOut } from './methods/method';
import type { BaseModel, PrecisionFactor } from './model';
import { degreesOf } from './moments';

/*
 * Leaving out a row x of class c, with d = x - m_c and a = n_c / (n_c - 1), moves the class's mean so that
 * x - m_c becomes a · d, and takes a · dd' from its scatter. Sherman and Morrison's formula then gives every
 * distance under the refitted model from those under the full one.
 */

/** The share of the scatter along d that the other rows leave. At zero the refitted covariance is singular. */
export function remainingShare(ownDistance: number, count: number, degrees: number): number {
  return 1 - ((count / (count - 1)) * ownDistance) / degrees;
}

/** Rewrites one row's squared distances, from `start` on. `separations` are those between its class's mean and each class's. */
export function downdate(
  data: Float64Array,
  start: number,
  separations: Float64Array,
  own: number,
  count: number,
  degrees: number,
): void {
  const ownDistance = data[start + own];
  const stretch = count / (count - 1);
  const share = Math.max(remainingShare(ownDistance, count, degrees), DEPENDENT);
  const rescale = (degrees - 1) / degrees;
  const weight = stretch / (degrees * share);
  for (let index = 0; index < separations.length; index++) {
    const inner = (ownDistance + data[start + index] - separations[index]) / 2;
    data[start + index] = rescale * (data[start + index] + weight * inner * inner);
  }
  data[start + own] = (rescale * stretch * stretch * ownDistance) / share;
}

/**
 * Without this row some combination of features is constant within the classes, so a refit would leave out the last
 * feature in it. Dropping a feature is a projection in the whitened space: returns the distances after it.
 */
function withoutLastDependent(
  model: BaseModel,
  { factors }: PrecisionFactor,
  row: View,
  own: number,
): { distances: Float64Array; separations: Float64Array } {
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
    Float64Array.from(model.counts, (_, index) => squaredDistance(from, rowOf(whitened, index)));
  return { distances: toEach(new Float64Array(factors.columns)), separations: toEach(rowOf(whitened, own)) };
}

/** Squared distances between the centroids, classes x classes. */
export function centroidDistances({ axes: { centroids } }: BaseModel): Dense {
  const each = Array.from({ length: centroids.rows }, (_, index) => rowOf(centroids, index));
  return tabulate(each.length, each.length, (first, second) => squaredDistance(each[first], each[second]));
}

/** Leave-one-out under the pooled covariance. */
export function leaveOutPooled(model: BaseModel, pooled: PrecisionFactor): LeaveOneOut {
  const degrees = degreesOf(model.counts);
  const separations = centroidDistances(model);
  const separationsOf = model.counts.map((_, index) => rowOf(separations, index));
  return (rows, classes, { reported }) => {
    const { data, columns } = reported;
    for (let row = 0; row < classes.length; row++) {
      const own = classes[row];
      if (own < 0) continue;
      const count = model.counts[own];
      if (count === 1) {
        data[row * columns + own] = Infinity;
      } else if (remainingShare(entryAt(reported, row, own), count, degrees) > DEPENDENT) {
        downdate(data, row * columns, separationsOf[own], own, count, degrees);
      } else {
        const reduced = withoutLastDependent(model, pooled, pick(rows, [row]), own);
        data.set(reduced.distances, row * columns);
        downdate(data, row * columns, reduced.separations, own, count, degrees);
      }
    }
  };
}

/** With a covariance for each class, only the row's own changes. If that turns singular, the row lies outside it altogether. */
export function leaveOutOfOwnClass(model: BaseModel): LeaveOneOut {
  return (_rows, classes, { decisive, reported }) =>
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
