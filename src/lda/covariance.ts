import { EigenvalueDecomposition, SingularValueDecomposition } from 'ml-matrix';
import { entryAt, fromRows, sum, symmetricAt, tabulate, toRows, type Dense } from '../kernels/dense';
import { addProduct, lowerGram, product, productSquares } from '../kernels/product';
import { copyOf, pick, rowSquares, slice, transposed, type View } from '../kernels/view';
import { cholesky, DEPENDENT, invertLower, logDeterminantOf } from './cholesky';
import type { PrecisionFactor } from './model';
import { shrunkProducts, type StandardizedCovariance } from './standardized';

interface Directions {
  values: number[];
  vectors: Dense;
}

/** An invertible covariance C. */
export interface Covariance {
  /** Each row times inv(C). */
  solve(rows: Dense): Dense;
  /** The leading solutions of B'B w = value · C w, with w'Cw = 1, leaving out those lost in rounding. */
  directions(between: Dense, most: number): Directions;
  precision(): PrecisionFactor;
}

/** Eigenvalues are ratios of variances, so this floor is a relative one. */
const NO_SEPARATION = 1e-13;

function countAbove(values: number[], share: number, most: number): number {
  return Math.min(most, values.filter((value) => value > Math.max(NO_SEPARATION, share * values[0])).length);
}

function logSquares(deviations: Float64Array): number {
  return sum(deviations.map((deviation) => 2 * Math.log(deviation)));
}

/** Eigenvalues, descending, and eigenvectors as rows, from the lower triangle of a symmetric matrix. */
export function eigen(lower: Dense): Directions {
  // The library squares the entries, so they are brought near 1 by a power of two, which rounds nothing.
  const largest = lower.data.reduce((most, entry) => Math.max(most, Math.abs(entry)), 0);
  const unit = 2 ** Math.round(Math.log2(largest || 1));
  const whole = tabulate(lower.rows, lower.rows, (row, column) => symmetricAt(lower, row, column) / unit);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toRows(whole), { assumeSymmetric: true });
  return {
    values: realEigenvalues.map((value) => value * unit).reverse(),
    vectors: fromRows(eigenvectorMatrix.transpose().to2DArray().reverse()),
  };
}

/** Up to this size the singular value decomposition is quick. It keeps more digits of a tiny axis than eigenvalues do. */
const MOST_SINGULAR = 100;

/** The leading squared singular values, and the right singular vectors as rows. */
function rightSingular(matrix: Dense, most: number): Directions {
  if (Math.min(matrix.rows, matrix.columns) > MOST_SINGULAR) {
    if (matrix.rows < matrix.columns) return fromInnerProducts(matrix, matrix, most);
    const { values, vectors } = eigen(lowerGram(transposed(matrix)));
    const count = countAbove(values, 1e-12, most);
    return { values: values.slice(0, count), vectors: copyOf(slice(vectors, 0, count)) };
  }
  const options = { autoTranspose: true, computeLeftSingularVectors: matrix.rows < matrix.columns };
  const svd = new SingularValueDecomposition(toRows(matrix), options);
  const values = svd.diagonal.map((singular) => singular ** 2);
  const count = countAbove(values, 1e-26, most);
  return {
    values: values.slice(0, count),
    vectors: tabulate(count, matrix.columns, (axis, column) => svd.rightSingularVectors.get(column, axis)),
  };
}

/** The directions as mixtures of the rows of `solved`, which is B · inv(C), from a matrix as small as B has rows. */
function fromInnerProducts(between: Dense, solved: Dense, most: number): Directions {
  const { values, vectors } = eigen(product(solved, between));
  const count = countAbove(values, 1e-12, most);
  const mix = tabulate(count, between.rows, (axis, index) => entryAt(vectors, axis, index) / Math.sqrt(values[axis]));
  return { values: values.slice(0, count), vectors: product(mix, transposed(solved)) };
}

/** C given by F, the inverse of its Cholesky factor: F · x has unit covariance. */
function whitened(factors: Dense, logDeterminant: number): Covariance {
  const whiten = (rows: Dense): Dense => product(rows, factors, { triangular: true });
  return {
    solve: (rows) => product(whiten(rows), transposed(factors)),
    precision: () => ({ factors, diagonal: null, logDeterminant }),
    directions(between, most) {
      const { values, vectors } = rightSingular(whiten(between), most);
      return { values, vectors: product(vectors, transposed(factors)) };
    },
  };
}

/** The columns that the earlier ones explain, with their regression on the others. All in standard deviations. */
export interface Dependence {
  independent: number[];
  dependent: number[];
  /** dependent x independent */
  coefficients: Dense;
}

/** (1 - g) · covariance + g · its diagonal, of the columns that are independent under it. */
export function fullCovariance(
  { products, deviations }: StandardizedCovariance,
  shrinkage: number,
): Dependence & { covariance: Covariance } {
  const { factor, independent } = cholesky(shrunkProducts(products, shrinkage), shrinkage > DEPENDENT ? 0 : DEPENDENT);
  const standing = new Set(independent);
  const dependent = [...deviations.keys()].filter((column) => !standing.has(column));
  const kept = dependent.length > 0 ? copyOf(pick(factor, independent, independent)) : factor;
  const inverse = invertLower(kept);
  const coefficients = product(pick(factor, dependent, independent), transposed(inverse));
  const keptDeviations = Float64Array.from(independent, (column) => deviations[column]);
  const factors = tabulate(
    kept.rows,
    kept.rows,
    (row, column) => entryAt(inverse, row, column) / keptDeviations[column],
  );
  const covariance = whitened(factors, logDeterminantOf(kept) + logSquares(keptDeviations));
  return { independent, dependent, coefficients, covariance };
}

/**
 * The same for few residual rows R, by Woodbury's identity. With D = g · diagonal and c = (1 - g) / degrees,
 * inv(D + c R'R) = inv(D) - c inv(D) R' inv(I + c R inv(D) R') R inv(D): only a rows x rows matrix is factored.
 */
export function wideCovariance(
  { products, deviations, degrees }: StandardizedCovariance,
  residuals: View,
  shrinkage: number,
): Covariance {
  const size = products.rows;
  const inner = tabulate(
    size,
    size,
    (row, column) => ((1 - shrinkage) / shrinkage) * entryAt(products, row, column) + (row === column ? 1 : 0),
  );
  const { factor } = cholesky(inner, 0);
  const inverse = invertLower(factor);
  const weight = (1 - shrinkage) / degrees;
  const diagonal = deviations.map((deviation) => 1 / (shrinkage * deviation ** 2));
  const scaled = (rows: Dense, by = 1): Dense =>
    tabulate(rows.rows, rows.columns, (row, column) => by * entryAt(rows, row, column) * diagonal[column]);

  function solve(rows: Dense): Dense {
    const mixed = product(product(product(scaled(rows), residuals), inverse), transposed(inverse));
    const rest = { ...rows, data: rows.data.slice() };
    addProduct(rest, -weight, mixed, transposed(residuals));
    return scaled(rest);
  }

  return {
    solve,
    precision: () => ({
      factors: scaled(product(inverse, transposed(residuals)), Math.sqrt(weight)),
      diagonal,
      logDeterminant: logDeterminantOf(factor) + logSquares(deviations) + deviations.length * Math.log(shrinkage),
    }),
    directions: (between, most) => fromInnerProducts(between, solve(between), most),
  };
}

/** The squared Mahalanobis length of each row. */
export function squaredLengths(differences: View, { factors, diagonal }: PrecisionFactor): Float64Array {
  if (!diagonal) return productSquares(differences, factors, { triangular: true });
  const explained = productSquares(differences, factors);
  return rowSquares(differences, diagonal).map((total, row) => Math.max(total - explained[row], 0));
}

/** The same precision with a wide covariance's factors turned to its eigenvectors, from which no row can be read. */
export function withoutRows(precision: PrecisionFactor): PrecisionFactor {
  if (!precision.diagonal) return precision;
  const { values, vectors } = eigen(
    lowerGram(
      precision.factors,
      precision.diagonal.map((entry) => 1 / Math.sqrt(entry)),
    ),
  );
  const rank = countAbove(values, 1e-14, values.length);
  return { ...precision, factors: product(slice(vectors, 0, rank), transposed(precision.factors)) };
}
