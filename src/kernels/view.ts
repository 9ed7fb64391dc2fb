import { zeros, type Dense } from './dense';

/** For each row, or each column: where it lies in a view's `data` and in its `shift`. */
interface Side {
  at: Int32Array;
  shiftAt: Int32Array;
}

/**
 * A matrix that is picked, centred or transposed without a copy. Entry (i, j) is
 * data[rows.at[i] + columns.at[j]] - shift[rows.shiftAt[i] + columns.shiftAt[j]].
 */
export interface View {
  data: Float64Array;
  shift: Float64Array;
  rows: Side;
  columns: Side;
}

export type Indices = ArrayLike<number>;

const NO_SHIFT = new Float64Array(1);

function sequence(count: number, step = 1): Int32Array {
  const values = new Int32Array(count);
  for (let index = 0; index < count; index++) values[index] = index * step;
  return values;
}

export function viewOf(matrix: Dense | View): View {
  if ('shift' in matrix) return matrix;
  const side = (count: number, step: number): Side => ({ at: sequence(count, step), shiftAt: new Int32Array(count) });
  return {
    data: matrix.data,
    shift: NO_SHIFT,
    rows: side(matrix.rows, matrix.columns),
    columns: side(matrix.columns, 1),
  };
}

export const heightOf = (view: View): number => view.rows.at.length;
export const widthOf = (view: View): number => view.columns.at.length;

export function transposed(matrix: Dense | View): View {
  const { data, shift, rows, columns } = viewOf(matrix);
  return { data, shift, rows: columns, columns: rows };
}

export function gather(values: Int32Array, indices: Indices): Int32Array {
  const picked = new Int32Array(indices.length);
  for (let index = 0; index < picked.length; index++) picked[index] = values[indices[index]];
  return picked;
}

/** The given rows and columns; null keeps all. */
export function pick(matrix: Dense | View, rowIndices: Indices | null, columnIndices: Indices | null = null): View {
  const { data, shift, rows, columns } = viewOf(matrix);
  const picked = (side: Side, indices: Indices | null): Side =>
    indices ? { at: gather(side.at, indices), shiftAt: gather(side.shiftAt, indices) } : side;
  return { data, shift, rows: picked(rows, rowIndices), columns: picked(columns, columnIndices) };
}

/** The rows from `top` up to `bottom`, and the columns from `left` up to `right`. */
export function slice(matrix: Dense | View, top: number, bottom: number, left = 0, right = Infinity): View {
  const { data, shift, rows, columns } = viewOf(matrix);
  const cut = (side: Side, from: number, to: number): Side => ({
    at: side.at.subarray(from, to),
    shiftAt: side.shiftAt.subarray(from, to),
  });
  return { data, shift, rows: cut(rows, top, bottom), columns: cut(columns, left, right) };
}

/** Each row of an uncentred view minus a centre: the first in `centres`, or the one `centreOfRow` names. */
export function centred(matrix: Dense | View, centres: Float64Array, centreOfRow?: Int32Array): View {
  const { data, rows, columns } = viewOf(matrix);
  const width = columns.at.length;
  const shiftAt = new Int32Array(rows.at.length);
  if (centreOfRow) for (let row = 0; row < shiftAt.length; row++) shiftAt[row] = centreOfRow[row] * width;
  return {
    data,
    shift: centres,
    rows: { at: rows.at, shiftAt },
    columns: { at: columns.at, shiftAt: sequence(width) },
  };
}

export function copyOf({ data, shift, rows, columns }: View): Dense {
  const { at, shiftAt } = columns;
  const copy = zeros(rows.at.length, at.length);
  const values = copy.data;
  for (let row = 0, to = 0; row < copy.rows; row++) {
    const start = rows.at[row];
    const shiftStart = rows.shiftAt[row];
    for (let column = 0; column < at.length; column++)
      values[to++] = data[start + at[column]] - shift[shiftStart + shiftAt[column]];
  }
  return copy;
}

export function columnAt({ data, shift, rows: { at, shiftAt }, columns }: View, column: number): Float64Array {
  const values = new Float64Array(at.length);
  const start = columns.at[column];
  const shiftStart = columns.shiftAt[column];
  for (let row = 0; row < values.length; row++) values[row] = data[start + at[row]] - shift[shiftStart + shiftAt[row]];
  return values;
}

/** For each row, the sum over its columns of weight · entry². */
export function rowSquares({ data, shift, rows, columns }: View, weights: Float64Array): Float64Array {
  const { at, shiftAt } = columns;
  const sums = new Float64Array(rows.at.length);
  for (let row = 0; row < sums.length; row++) {
    const start = rows.at[row];
    const shiftStart = rows.shiftAt[row];
    let sum = 0;
    for (let column = 0; column < at.length; column++) {
      const value = data[start + at[column]] - shift[shiftStart + shiftAt[column]];
      sum += weights[column] * value * value;
    }
    sums[row] = sum;
  }
  return sums;
}
