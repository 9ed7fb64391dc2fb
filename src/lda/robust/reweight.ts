import { entryAt, type Dense } from '../../kernels/dense';
import { lowerGram } from '../../kernels/product';
import { centred, copyOf, pick, rowSquares, transposed, viewOf, type View } from '../../kernels/view';
import { cholesky, DEPENDENT } from '../cholesky';
import { chiSquareQuantile, chiSquareTail } from '../distributions';
import { momentsOf, sortIntoBuckets } from '../moments';
import { distancesFrom, ellipsoidOf, medianOf, minimumDeterminant } from './mcd';

/** Rows beyond this quantile of a normal class's distances are set aside. */
const KEPT_SHARE = 0.975;

/** Which training rows a robust fit keeps. */
export interface Reweighting {
  kept: Uint8Array;
  /** Makes the covariance of the kept rows right for normal data, which lose their tails too. */
  consistency: number;
  /** The squared distance beyond which a row is set aside. */
  cutOff: number;
  /** Each row's squared distance from its own class, under the robust estimates and under the classical ones. */
  robust: Float64Array;
  classical: Float64Array;
}

/** Rows less their class's medians, over their median absolute size. Columns where that is zero cannot show outliers. */
function standardizeByMedians(values: View, members: Int32Array[], together: Int32Array[]): Dense {
  const rows = copyOf(values);
  const columnAt = (some: Int32Array, column: number): Float64Array =>
    Float64Array.from(some, (row) => entryAt(rows, row, column));
  const usable: number[] = [];
  for (let column = 0; column < rows.columns; column++) {
    for (const some of members) {
      const median = medianOf(columnAt(some, column));
      for (const row of some) rows.data[row * rows.columns + column] -= median;
    }
    const sizes = together.map((some) => medianOf(columnAt(some, column).map(Math.abs)));
    if (!sizes.every((size) => size > 0)) continue;
    usable.push(column);
    together.forEach((some, at) => some.forEach((row) => (rows.data[row * rows.columns + column] /= sizes[at])));
  }
  const scaled = pick(rows, null, usable);
  return copyOf(pick(scaled, null, cholesky(lowerGram(transposed(scaled)), DEPENDENT).independent));
}

/** Each row less the mean of the kept rows of its class. */
function residualsOf(rows: Dense, classes: Int32Array, classCount: number, kept: Uint8Array): View {
  const { means } = momentsOf(
    viewOf(rows),
    classes.map((index, row) => (kept[row] ? index : -1)),
    classCount,
    'never',
  );
  return viewOf(copyOf(centred(rows, means.data, classes)));
}

/**
 * Reweighted minimum covariance determinant estimates, as the rows that they keep. With `pooled`, the classes share a
 * covariance, which is estimated from the rows less their class's robust centre (Croux and Dehon, 2001).
 */
export function reweight(
  values: View,
  classes: Int32Array,
  classCount: number,
  { pooled, seed, watch }: { pooled: boolean; seed: number; watch: () => void },
): Reweighting {
  const { order, starts } = sortIntoBuckets(classes, classCount);
  const members = Array.from({ length: classCount }, (_, index) =>
    order.subarray(starts[index], starts[index + 1]),
  ).filter((some) => some.length > 0);
  const together = pooled ? [order] : members;
  const rows = standardizeByMedians(values, members, together);
  const width = rows.columns;
  const kept = new Uint8Array(classes.length).fill(1);
  const [robust, classical] = [new Float64Array(classes.length), new Float64Array(classes.length)];
  if (width === 0) return { kept, consistency: 1, cutOff: 0, robust, classical };
  const cutOff = chiSquareQuantile(KEPT_SHARE, width);
  const consistency = KEPT_SHARE / (1 - chiSquareTail(cutOff, width + 2));

  function measure(into: Float64Array, scale: number): void {
    const residuals = residualsOf(rows, classes, classCount, kept);
    for (const some of together) {
      const estimate = ellipsoidOf(
        pick(
          residuals,
          some.filter((row) => kept[row]),
        ),
        scale,
      );
      distancesFrom(estimate, pick(residuals, some)).forEach((distance, at) => (into[some[at]] = distance));
    }
  }
  /** Keeps the rows within the cut-off, and always the nearer half of a class. */
  function keepWithin(distances: Float64Array): void {
    for (const some of members) {
      const limit = Math.max(cutOff, medianOf(Float64Array.from(some, (row) => distances[row])));
      for (const row of some) kept[row] = Number(distances[row] <= limit);
    }
  }
  /** Distances under the raw estimate, scaled so that their median is that of normal data. */
  function measureRaw(from: View, some: Int32Array): void {
    const own = pick(from, some);
    const distances =
      some.length > 2 * width
        ? distancesFrom(minimumDeterminant(own, seed, watch), own)
        : rowSquares(own, new Float64Array(width).fill(1));
    const scale = chiSquareQuantile(0.5, width) / medianOf(distances);
    distances.forEach((distance, at) => (robust[some[at]] = distance * scale || 0));
  }

  measure(classical, 1);
  for (const some of members) measureRaw(viewOf(rows), some);
  keepWithin(robust);
  if (pooled) {
    measureRaw(residualsOf(rows, classes, classCount, kept), order);
    keepWithin(robust);
  }
  // In a small sample the raw estimate sets too many rows aside; the reweighted one takes those back.
  measure(robust, consistency);
  keepWithin(robust);
  return { kept, consistency, cutOff, robust, classical };
}
