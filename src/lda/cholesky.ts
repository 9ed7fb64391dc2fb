import { entryAt, zeros, type Dense } from '../kernels/dense';
import { addProduct, product } from '../kernels/product';
import { slice, transposed, viewOf } from '../kernels/view';

/** A column depends on the earlier ones when they leave less than this share of its variance (MASS's 1e-4, squared). */
export const DEPENDENT = 1e-8;

/** Columns are handled in panels of this width, so that nearly all the work is matrix products. */
const PANEL = 32;

/**
 * The lower triangular L with L · L' = A, for A given by its lower triangle. A column whose pivot is at most
 * `tolerance` times its diagonal is passed over: its column of L is zero, and it is not among `independent`.
 */
export function cholesky(matrix: Dense, tolerance: number): { factor: Dense; independent: number[] } {
  const size = matrix.rows;
  const data = matrix.data.slice();
  const factor = { rows: size, columns: size, data };
  const view = viewOf(factor);
  const independent: number[] = [];
  for (let left = 0; left < size; left += PANEL) {
    const right = Math.min(left + PANEL, size);
    if (left > 0)
      addProduct(
        slice(view, left, size, left, right),
        -1,
        slice(view, left, size, 0, left),
        slice(view, left, right, 0, left),
      );
    for (let row = left; row < size; row++) {
      const start = row * size;
      for (let column = left; column < right && column <= row; column++) {
        let rest = data[start + column];
        for (let step = left; step < column; step++) rest -= data[start + step] * data[column * size + step];
        if (column < row) {
          const pivot = data[column * size + column];
          data[start + column] = pivot > 0 ? rest / pivot : 0;
        } else {
          const stands = rest > tolerance * entryAt(matrix, row, row);
          if (stands) independent.push(row);
          data[start + row] = stands ? Math.sqrt(rest) : 0;
          data.fill(0, start + row + 1, start + size);
        }
      }
    }
  }
  return { factor, independent };
}

/** The inverse of a lower triangular matrix, by forward substitution. */
export function invertLower(factor: Dense): Dense {
  const size = factor.rows;
  const inverse = zeros(size, size);
  const { data } = inverse;
  const [lower, solved] = [viewOf(factor), viewOf(inverse)];
  for (let top = 0; top < size; top += PANEL) {
    const bottom = Math.min(top + PANEL, size);
    const own = zeros(bottom - top, bottom - top);
    for (let row = top; row < bottom; row++) {
      for (let column = top; column <= row; column++) {
        let rest = row === column ? 1 : 0;
        for (let step = column; step < row; step++) rest -= entryAt(factor, row, step) * data[step * size + column];
        data[row * size + column] = rest / entryAt(factor, row, row);
        own.data[(row - top) * own.columns + column - top] = data[row * size + column];
      }
    }
    const carried = product(transposed(slice(solved, 0, top, 0, top)), slice(lower, top, bottom, 0, top));
    addProduct(slice(solved, top, bottom, 0, top), -1, own, carried);
  }
  return inverse;
}

/** The log determinant of L · L'. */
export function logDeterminantOf(factor: Dense): number {
  let total = 0;
  for (let index = 0; index < factor.rows; index++) total += 2 * Math.log(entryAt(factor, index, index));
  return total;
}

/** Solves L · L' x = b. Columns that were passed over get 0. */
export function solveFactored({ rows: size, data }: Dense, values: Float64Array): Float64Array {
  const solved = values.slice();
  for (let row = 0; row < size; row++) {
    let rest = solved[row];
    for (let column = 0; column < row; column++) rest -= data[row * size + column] * solved[column];
    solved[row] = data[row * size + row] > 0 ? rest / data[row * size + row] : 0;
  }
  for (let row = size - 1; row >= 0; row--) {
    const value = (solved[row] = data[row * size + row] > 0 ? solved[row] / data[row * size + row] : 0);
    for (let column = 0; column < row; column++) solved[column] -= data[row * size + column] * value;
  }
  return solved;
}
