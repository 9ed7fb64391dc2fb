/** A matrix as plain data, row by row, so that it crosses threads and reaches the kernels as it is. */
export interface Dense {
  rows: number;
  columns: number;
  data: Float64Array;
}

export function zeros(rows: number, columns: number): Dense {
  return { rows, columns, data: new Float64Array(rows * columns) };
}

export function tabulate(rows: number, columns: number, entry: (row: number, column: number) => number): Dense {
  const data = new Float64Array(rows * columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) data[at++] = entry(row, column);
  }
  return { rows, columns, data };
}

export function entryAt(matrix: Dense, row: number, column: number): number {
  return matrix.data[row * matrix.columns + column];
}

/** A view of one row: writing to it changes the matrix. */
export function rowOf(matrix: Dense, row: number): Float64Array {
  return matrix.data.subarray(row * matrix.columns, (row + 1) * matrix.columns);
}

export function fromRows(rows: readonly ArrayLike<number>[]): Dense {
  const matrix = zeros(rows.length, rows[0]?.length ?? 0);
  rows.forEach((row, index) => matrix.data.set(row, index * matrix.columns));
  return matrix;
}

export function toRows(matrix: Dense): number[][] {
  return Array.from({ length: matrix.rows }, (_, row) => Array.from(rowOf(matrix, row)));
}

/** An entry of a symmetric matrix of which only the lower triangle is stored. */
export function symmetricAt(matrix: Dense, row: number, column: number): number {
  return row >= column ? entryAt(matrix, row, column) : entryAt(matrix, column, row);
}

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += first[index] * second[index];
  return total;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** target += factor · values */
export function addScaled(target: Float64Array, factor: number, values: Float64Array): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * values[index];
}

export function squaredDistance(first: Float64Array, second: Float64Array): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += (first[index] - second[index]) ** 2;
  return total;
}

export function valuesAt(values: Float64Array, places: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(places.length);
  for (let index = 0; index < picked.length; index++) picked[index] = values[places[index]];
  return picked;
}
