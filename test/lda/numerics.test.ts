import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { tabulate, toRows } from '../../src/kernels/dense';
import { lowerGram, product } from '../../src/kernels/product';
import { transposed, viewOf } from '../../src/kernels/view';
import { cholesky, DEPENDENT, invertLower } from '../../src/lda/cholesky';
import { chiSquareTail, criticalF, fTail } from '../../src/lda/distributions';
import { expOfMinus } from '../../src/contract/exponential';
import { interpolatedFTail } from '../../src/lda/f-tails';
import { momentsOf } from '../../src/lda/moments';
import { shuffled } from '../../src/lda/shuffle';
import { near, normals } from '../support/data';

test.each([1, 31, 70])('the Cholesky factor of size %i agrees with ml-matrix, and its inverse undoes it', (size) => {
  const rows = tabulate(size, 2 * size, normals(size));
  const { factor } = cholesky(lowerGram(rows), DEPENDENT);
  const expected = new CholeskyDecomposition(toRows(product(rows, rows))).lowerTriangularMatrix;
  expect(new Matrix(toRows(factor)).sub(expected).abs().max()).toBeLessThan(1e-11);
  const identity = new Matrix(toRows(product(invertLower(factor), transposed(factor))));
  expect(identity.sub(Matrix.eye(size)).abs().max()).toBeLessThan(1e-11);
});

test('the factorization passes over exactly the columns that earlier ones explain', () => {
  const rows = toRows(tabulate(40, 90, normals(2)));
  for (const at of [3, 32, 39]) rows[at] = rows[1].map((value, index) => 1e6 * value - 3e5 * rows[at - 1][index]);
  const { independent } = cholesky(lowerGram(tabulate(40, 90, (row, column) => rows[row][column])), DEPENDENT);
  expect([...rows.keys()].filter((at) => !independent.includes(at))).toEqual([3, 32, 39]);
});

test('the exponential agrees with Math.exp over its whole range', () => {
  const powers = Array.from({ length: 50_000 }, (_, step) => 708 * (step / 50_000) ** 3 - 1e-9);
  expect(Math.max(...powers.map((x) => Math.abs(expOfMinus(x) / Math.exp(-x) - 1)))).toBeLessThan(3 * Number.EPSILON);
  expect([0, 744, 746, Infinity].map(expOfMinus)).toEqual([1, Math.exp(-744), 0, 0]);
});

test('counts have the scatter of the same counts plus a half, which are not summed as whole numbers', () => {
  const normal = normals(3);
  const classes = Int32Array.from({ length: 600 }, (_, row) => (row % 4) - 1);
  const cell = (row, column) => [1e9, Number(row === 7), row % 2][column] ?? 1e6 + Math.round(30 * normal());
  const counts = tabulate(600, 9, cell);
  const scatterOf = (data) => toRows(momentsOf(viewOf({ ...counts, data }), classes, 3, 'never').within.lower);
  const whole = scatterOf(counts.data);
  expect(whole).toEqual(near(scatterOf(counts.data.map((count) => count + 0.5)), 4));
  expect([whole[0][0], whole[1][1]]).toEqual([0, near(149 / 150, 14)]);
});

test('tail probabilities agree with R, at large degrees of freedom too', () => {
  expect(chiSquareTail(2001, 2001)).toBeCloseTo(0.4958, 4);
  expect(fTail(1.3, 50, 999_941)).toBeCloseTo(0.075367206763, 9);
  expect(fTail(2.5, 5, 50_000_000)).toBeCloseTo(0.028543136799, 8);
  expect(fTail(1.01, 2001, 1_000_000)).toBeCloseTo(0.372424183544, 8);
  expect(criticalF(0.001, 4, 143)).toBeCloseTo(4.892110465369, 8);
});

test('a shuffle keeps every item, and gives each order about equally often', () => {
  for (const count of [1, 2, 5, 16, 17, 1000]) {
    const items = [...Array(count).keys()];
    expect(shuffled(7, items).sort((a, b) => a - b)).toEqual(items);
  }
  const seen = new Map();
  for (let seed = 0; seed < 24_000; seed++) {
    const order = shuffled(seed, [0, 1, 2, 3]).join('');
    seen.set(order, (seen.get(order) ?? 0) + 1);
  }
  // Pearson's test over the 24 orders, against the 0.1% point of chi-square on 23 degrees of freedom.
  expect(seen.size).toBe(24);
  expect([...seen.values()].reduce((total, count) => total + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(49.7);
});

test.each([
  [1, 1],
  [1, 500],
  [4, 144],
  [7, 3],
  [50, 10_000],
  [783, 20_000],
])('the interpolated tail of F(%i, %i) is that of the incomplete beta function', (df1, df2) => {
  const tailOf = interpolatedFTail(df1, df2);
  for (const f of [0, ...Array.from({ length: 400 }, (_, step) => 1e-4 * 1.06 ** step), 1e280]) {
    const expected = fTail(f, df1, df2);
    expect(Math.abs(tailOf(f) - expected)).toBeLessThanOrEqual(1e-9 * expected);
  }
});
