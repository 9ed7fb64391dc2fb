import { entryAt, tabulate, zeros, type Dense } from '../kernels/dense';
import { addProduct, product } from '../kernels/product';
import { centred, heightOf, pick, rowSquares, transposed, viewOf, type View } from '../kernels/view';
import { cholesky, invertLower } from './cholesky';
import { finishFit, startFit } from './fit';
import { downdate, remainingShare } from './leave-one-out';
import { classMeansOf, momentsOf } from './moments';

/** Rows about their grand mean, in coordinates in which their total scatter is the identity. */
function whitenRows(rows: View): Dense {
  const count = heightOf(rows);
  const spec = { method: 'lda', shrinkage: 0, pooling: 'size', stepwise: null, blend: null } as const;
  const { model, covariance } = finishFit(startFit(momentsOf(rows, new Int32Array(count), 1, 'never'), spec));
  const whitened = zeros(count, model.features.length);
  const differences = centred(pick(rows, null, model.features), model.centre);
  addProduct(whitened, 1 / Math.sqrt(count - 1), differences, covariance.precision().factors, { triangular: true });
  return whitened;
}

/** Below this share of the scatter, a direction is too near singular for the shortcut. */
const SAFE = 1e-6;

/**
 * Returns a function that gives LDA's leave-one-out distances of the same rows under any labels, or null where those
 * need a refit. The total scatter is I whatever the labels, so with class means M and sizes N the within-class
 * scatter is I - M'NM. Its inverse is I + M'AM, where A is the inverse of the small matrix inv(N) - MM'.
 */
export function leaveOneOutByLabels(rows: View, classCount: number): (classes: Int32Array) => Dense | null {
  const dense = whitenRows(rows);
  const whitened = viewOf(dense);
  const lengths = rowSquares(whitened, new Float64Array(dense.columns).fill(1));
  const degrees = dense.rows - classCount;
  return (classes) => {
    const { counts, means } = classMeansOf(whitened, classes, classCount);
    if (counts.some((count) => count < 2)) return null;
    const inner = product(means, means);
    const small = tabulate(
      classCount,
      classCount,
      (row, column) => Number(row === column) / counts[row] - entryAt(inner, row, column),
    );
    const { factor } = cholesky(small, 0);
    if (counts.some((count, index) => count * entryAt(factor, index, index) ** 2 < SAFE)) return null;

    // With A = F'F, a row z has the squared length z'z + |FMz|², and its product with class mean k is (AMz)[k] / N[k].
    const root = invertLower(factor);
    const reduced = product(whitened, product(root, transposed(means)));
    const pulls = tabulate(classCount, classCount, (index, step) => entryAt(root, step, index) / counts[index]);
    const between = product(pulls, product(inner, root));
    const separations = counts.map((_, own) =>
      Float64Array.from(
        counts,
        (_, index) =>
          degrees * (entryAt(between, own, own) + entryAt(between, index, index) - 2 * entryAt(between, own, index)),
      ),
    );
    const distances = product(reduced, pulls);
    const { data } = distances;
    for (let row = 0, start = 0; row < classes.length; row++, start += classCount) {
      let length = lengths[row];
      for (let at = start; at < start + classCount; at++) length += reduced.data[at] * reduced.data[at];
      for (let index = 0; index < classCount; index++)
        data[start + index] = degrees * (length - 2 * data[start + index] + between.data[index * (classCount + 1)]);
      const own = classes[row];
      if (remainingShare(data[start + own], counts[own], degrees) < SAFE) return null;
      downdate(data, start, separations[own], own, counts[own], degrees);
    }
    return distances;
  };
}
