import { entryAt, sum, type Dense } from '../../kernels/dense';
import { lowerGram } from '../../kernels/product';
import { centred, copyOf, pick, rowSquares, transposed, viewOf, type View } from '../../kernels/view';
import { cholesky, DEPENDENT } from '../cholesky';
import { chiSquareQuantile, chiSquareTail, criticalF } from '../distributions';
import { momentsOf, sortIntoBuckets } from '../moments';
import { distancesFrom, ellipsoidOf, medianOf, minimumDeterminant } from './mcd';

/** Rows beyond this quantile of a normal class's distances are set aside. */
const KEPT_SHARE = 0.975;
const MOST_ROUNDS = 5;

/** Where more than this share of the rows tie, the tightest half is little but those, and all others seem outliers. */
const MOST_TIED = 0.4;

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

/** The most values that equal each other; 0 where all differ. */
function largestTie(values: Float64Array): number {
  const sorted = values.toSorted();
  let most = 0;
  for (let start = 0, at = 1; at < sorted.length; at++) {
    if (sorted[at] === sorted[start]) most = Math.max(most, at - start + 1);
    else start = at;
  }
  return most;
}

/** Rows less their class's medians, over their median absolute size. Columns with many ties, as dummies, are left out. */
function standardizeByMedians(values: View, members: Int32Array[], pooled: boolean): Dense {
  const together = pooled ? [Int32Array.from(members.flatMap((some) => [...some]))] : members;
  const rows = copyOf(values);
  const columnAt = (some: Int32Array, column: number): Float64Array =>
    Float64Array.from(some, (row) => entryAt(rows, row, column));
  const usable: number[] = [];
  for (let column = 0; column < rows.columns; column++) {
    const ties = members.map((some) => largestTie(columnAt(some, column)));
    if ((pooled ? [sum(ties)] : ties).some((tied, at) => tied > MOST_TIED * together[at].length)) continue;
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

/** Hotelling's T², since the covariance is an estimate: by chi-square, a small clean sample would lose many rows. */
function cutOffFor(width: number, degrees: number): number {
  // With fewer degrees of freedom than this, the quantile is so large that no row would be set aside.
  const enough = Math.max(Math.round(degrees), 2 * width + 2);
  return ((width * enough) / (enough - width + 1)) * criticalF(1 - KEPT_SHARE, width, enough - width + 1);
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
  const rows = standardizeByMedians(values, members, pooled);
  const width = rows.columns;
  const kept = new Uint8Array(classes.length).fill(1);
  const [robust, classical] = [new Float64Array(classes.length), new Float64Array(classes.length)];
  if (width === 0) return { kept, consistency: 1, cutOff: 0, robust, classical };
  const cutOff = cutOffFor(width, (classes.length - members.length) / together.length);
  const consistency = KEPT_SHARE / (1 - chiSquareTail(chiSquareQuantile(KEPT_SHARE, width), width + 2));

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
  // In a small sample the raw estimate sets too many rows aside; each reweighted one takes some back.
  for (let round = 0, before = 0; round < MOST_ROUNDS && sum(kept) !== before; round++) {
    before = sum(kept);
    measure(robust, consistency);
    keepWithin(robust);
  }
  return { kept, consistency, cutOff, robust, classical };
}
