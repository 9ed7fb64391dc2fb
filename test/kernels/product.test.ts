import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { tabulate, toRows } from '../../src/kernels/dense';
import { lowerGram, product, productSquares, wholeGram } from '../../src/kernels/product';
import { centred, pick, transposed, viewOf } from '../../src/kernels/view';
import { normals } from '../support/data';

const normal = normals(1);
const random = (rows, columns) => tabulate(rows, columns, normal);
const matrix = (dense) => new Matrix(toRows(dense));
const largestGap = (dense, expected) => matrix(dense).sub(expected).abs().max();

// On both sides of a tile (4), a packed depth (128) and a patch (256).
const SHAPES = [
  [1, 1, 1],
  [3, 5, 2],
  [4, 4, 128],
  [257, 6, 129],
  [7, 259, 300],
  [261, 262, 5],
];

test.each(SHAPES)('a product of %i and %i rows of %i agrees with ml-matrix', (height, width, depth) => {
  const [a, b] = [random(height, depth), random(width, depth)];
  expect(largestGap(product(a, b), matrix(a).mmul(matrix(b).transpose()))).toBeLessThan(1e-11);
});

test.each([1, 5, 130, 263])('skipping half of a symmetric or triangular matrix of %i changes nothing', (size) => {
  const lowerOf = (whole) => tabulate(size, size, (row, column) => (column <= row ? whole.get(row, column) : 0));
  const rows = random(9, size);
  const gram = matrix(rows).transpose().mmul(matrix(rows));
  expect(largestGap(lowerGram(transposed(rows)), matrix(lowerOf(gram)))).toBeLessThan(1e-11);

  const triangle = lowerOf(matrix(random(size, size)));
  const expected = matrix(rows).mmul(matrix(triangle).transpose());
  expect(largestGap(product(rows, triangle, { triangular: true }), expected)).toBeLessThan(1e-11);
  const squares = productSquares(viewOf(rows), triangle, { triangular: true });
  expected.to2DArray().forEach((row, index) => expect(squares[index]).toBeCloseTo(Math.hypot(...row) ** 2, 7));
});

test.each([
  [1, 1],
  [6, 497],
  [261, 1001],
  [1030, 3],
])('%i rows of %i small whole numbers give the exact Gram matrix', (height, depth) => {
  // The largest allowed, all of one sign in the first row, so that its sums are the largest possible.
  const rows = tabulate(height, depth, (row) => (row === 0 ? -2047 : Math.round(2047 * Math.sin(100 * normal()))));
  const whole = matrix(rows).mmul(matrix(rows).transpose());
  const lower = tabulate(height, height, (row, column) => (column <= row ? whole.get(row, column) : 0));
  expect(largestGap(wholeGram(viewOf(rows)), matrix(lower))).toBe(0);
});

test.each([0.5, 2048, -2048, 2 ** 32])('one entry of %d leaves no whole Gram matrix', (entry) => {
  const rows = tabulate(5, 700, (row, column) => (row === 4 && column === 699 ? entry : row));
  expect(wholeGram(viewOf(rows))).toBeNull();
});

test('a view picks, centres and scales without a copy', () => {
  const values = tabulate(3, 3, (row, column) => 10 * row + column);
  const view = centred(pick(values, [2, 0], [0, 2]), Float64Array.of(1, 1, 20, 20), Int32Array.of(1, 0));
  // Its rows are (0, 2) and (-1, 1), and the second column is then tripled.
  expect(toRows(lowerGram(view, Float64Array.of(1, 3)))).toEqual([
    [36, 0],
    [18, 10],
  ]);
});
