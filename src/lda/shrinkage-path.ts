import { dot, entryAt, fromRows, rowOf, sum, tabulate, type Dense } from '../kernels/dense';
import { addProduct, lowerGram, product } from '../kernels/product';
import { centred, copyOf, heightOf, pick, transposed, type View } from '../kernels/view';
import { cholesky, solveFactored } from './cholesky';
import { fourthPowers } from './fit';
import { degreesOf, grandMeanOf, type Moments } from './moments';
import {
  knownFourthPowers,
  LEAST_SHRINKAGE,
  ledoitWolf,
  shrunkProducts,
  standardize,
  type StandardizedCovariance,
} from './standardized';

/** Training rows, with their moments, and rows to be measured. */
export interface Split {
  moments: Moments;
  training: View;
  classes: Int32Array;
  test: View;
}

/**
 * Rows with one coordinate for each row and the same inner products as the given ones, once those are centred and
 * divided by `deviations`. Shrinkage toward the identity sees nothing else.
 */
export function rowCoordinates(rows: View, centre: Float64Array, deviations: Float64Array): Dense {
  return cholesky(
    lowerGram(
      centred(rows, centre),
      deviations.map((deviation) => 1 / deviation),
    ),
    1e-13,
  ).factor;
}

/**
 * LDA's squared distances from the test rows to the classes, each row's up to a constant, under each of several
 * shrinkages. They share one matrix of products. `dimension` is the number of features that the columns stand for.
 */
export function distancesByShrinkage(
  { moments, training, classes, test }: Split,
  { features, deviations, dimension }: { features: number[]; deviations: Float64Array; dimension: number },
  shrinkages: ('auto' | number)[],
): Dense[] {
  const { counts } = moments;
  const means = copyOf(pick(moments.means, null, features));
  const centre = grandMeanOf(counts, means);
  const offsets = copyOf(centred(means, centre));
  const rows = centred(pick(test, null, features), centre);
  const standardized = standardize(moments.within, features, deviations, degreesOf(counts), true);
  const weights = deviations.map((deviation) => deviation ** -2);

  function solve(asked: 'auto' | number): Dense {
    const powers = (): number =>
      knownFourthPowers(standardized) ?? fourthPowers({ features, means, weights }, training, classes);
    const shrinkage = asked === 'auto' ? ledoitWolf(standardized, dimension, sum(counts), powers()) : asked;
    if (shrinkage === 1)
      return tabulate(offsets.rows, offsets.columns, (index, place) => entryAt(offsets, index, place) * weights[place]);
    return solveShrunk(standardized, Math.max(shrinkage, LEAST_SHRINKAGE), offsets);
  }

  return shrinkages.map((shrinkage) => {
    const solved = solve(shrinkage);
    const own = counts.map((count, index) => (count > 0 ? dot(rowOf(solved, index), rowOf(offsets, index)) : Infinity));
    const distances = tabulate(heightOf(rows), counts.length, (_, index) => own[index]);
    addProduct(distances, -2, rows, solved);
    return distances;
  });
}

/** Each row times the inverse of the shrunk covariance. For a few rows, substitution is quicker than an inverse. */
function solveShrunk(
  { products, residuals, deviations, degrees }: StandardizedCovariance,
  shrinkage: number,
  rows: Dense,
): Dense {
  const { factor } = cholesky(shrunkProducts(products, shrinkage), 0);
  const solveEach = (some: Dense): Dense =>
    fromRows(Array.from({ length: some.rows }, (_, row) => solveFactored(factor, rowOf(some, row))));
  const divided = (some: Dense, power: number, by = 1): Dense => {
    const scale = deviations.map((deviation) => 1 / (by * deviation ** power));
    return tabulate(some.rows, some.columns, (row, column) => entryAt(some, row, column) * scale[column]);
  };
  if (!residuals) return divided(solveEach(divided(rows, 1)), 1);
  // Woodbury's identity, as in `wideCovariance`.
  const rest = { ...rows, data: rows.data.slice() };
  addProduct(rest, -(1 - shrinkage) / degrees, solveEach(product(divided(rows, 2), residuals)), transposed(residuals));
  return divided(rest, 2, shrinkage);
}
