import { addScaled, dot, entryAt, rowOf, sum, symmetricAt, tabulate, type Dense } from '../kernels/dense';
import { lowerGram, product } from '../kernels/product';
import { copyOf, pick, transposed, type View } from '../kernels/view';
import { cholesky, logDeterminantOf, solveFactored } from './cholesky';
import type { PrecisionFactor } from './model';

/*
 * A row with the values M missing is measured under the matching part of the covariance. With P the inverse of the
 * whole covariance, d a difference with any numbers in the places M, and g = (P d)[M]:
 *   squared distance = d'P d - g' inv(P[M, M]) g,    log det of the part = log det of the whole + log det P[M, M].
 */

/** P[M, M], ready to solve with. */
export interface Marginal {
  solve(gradient: Float64Array): Float64Array;
  logDeterminant: number;
}

/** For each row, the places of its missing values. */
export function missingPlaces({ rows, columns, data }: Dense): number[][] {
  return Array.from({ length: rows }, (_, row) => {
    const places: number[] = [];
    for (let column = 0; column < columns; column++)
      if (Number.isNaN(data[row * columns + column])) places.push(column);
    return places;
  });
}

/** P d for each row d. */
export function timesPrecision(differences: View, { factors, diagonal }: PrecisionFactor): Dense {
  const explained = product(product(differences, factors, { triangular: !diagonal }), transposed(factors));
  if (!diagonal) return explained;
  const { data, columns } = copyOf(differences);
  return { ...explained, data: explained.data.map((value, at) => diagonal[at % columns] * data[at] - value) };
}

function denseMarginal(whole: Dense, missing: number[]): Marginal {
  const part = tabulate(missing.length, missing.length, (row, column) =>
    symmetricAt(whole, missing[row], missing[column]),
  );
  const { factor } = cholesky(part, 0);
  return { solve: (gradient) => solveFactored(factor, gradient), logDeterminant: logDeterminantOf(factor) };
}

/** By Woodbury's identity, so that the work grows with the missing values and not with their cube. */
function wideMarginal(factors: Dense, diagonal: Float64Array, missing: number[]): Marginal {
  const variances = Float64Array.from(missing, (place) => 1 / diagonal[place]);
  const part = copyOf(pick(factors, null, missing));
  const gram = lowerGram(part, variances.map(Math.sqrt));
  const { factor } = cholesky(
    tabulate(gram.rows, gram.rows, (row, column) => Number(row === column) - entryAt(gram, row, column)),
    0,
  );
  return {
    logDeterminant: logDeterminantOf(factor) - sum(variances.map(Math.log)),
    solve(gradient) {
      const scaled = gradient.map((value, at) => value * variances[at]);
      const mix = solveFactored(
        factor,
        Float64Array.from({ length: part.rows }, (_, row) => dot(rowOf(part, row), scaled)),
      );
      const solved = gradient.slice();
      mix.forEach((weight, row) => addScaled(solved, weight, rowOf(part, row)));
      return solved.map((value, at) => value * variances[at]);
    },
  };
}

const REMEMBERED_VALUES = 2 ** 22;

/** Returns a function from a pattern of missing values to its marginal. Patterns recur, so it remembers them. */
export function marginalsOf({ factors, diagonal }: PrecisionFactor): (missing: number[]) => Marginal {
  const whole = diagonal ? factors : lowerGram(transposed(factors));
  const known = new Map<string, Marginal>();
  let room = REMEMBERED_VALUES;
  return (missing) => {
    const key = missing.join();
    const remembered = known.get(key);
    if (remembered) return remembered;
    const marginal = diagonal ? wideMarginal(factors, diagonal, missing) : denseMarginal(whole, missing);
    if ((room -= factors.rows * (missing.length + factors.rows)) > 0) known.set(key, marginal);
    return marginal;
  };
}

/** Rows with missing values, which stand at the model's centre meanwhile. */
export interface IncompleteRows {
  /** Their places among all rows, and their values of the model's features. */
  rows: number[];
  values: Dense;
  missing: number[][];
}

/** The entries of a row at the given places. */
export function entriesAt(matrix: Dense, row: number, places: number[]): Float64Array {
  return Float64Array.from(places, (place) => entryAt(matrix, row, place));
}
