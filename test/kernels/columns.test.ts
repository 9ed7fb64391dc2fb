import { expect, test } from 'vitest';
import { columnBounds, columnSquares, writeMeans } from '../../src/kernels/columns';
import { tabulate, toRows } from '../../src/kernels/dense';
import { lowerGram } from '../../src/kernels/product';
import { centred, pick, transposed, viewOf } from '../../src/kernels/view';
import { borrowValues, returnValues } from '../../src/kernels/workspace';
import { near, normals } from '../support/data';

const normal = normals(1);
const columnsOf = (matrix) => Array.from({ length: matrix.columns }, (_, at) => toRows(matrix).map((row) => row[at]));

test.each([
  [1, 1],
  [6, 5],
  [1027, 3],
  [3, 1027],
])('the means, squares and bounds of %i rows of %i are those of each column', (rows, columns) => {
  const matrix = tabulate(rows, columns, normal);
  const each = columnsOf(matrix);
  const means = new Float64Array(columns);
  writeMeans(viewOf(matrix), means);
  expect([...means]).toEqual(
    near(
      each.map((values) => values.reduce((total, value) => total + value) / rows),
      12,
    ),
  );
  const squares = each.map((values, at) => values.reduce((total, value) => total + (value - means[at]) ** 2, 0));
  expect([...columnSquares(centred(matrix, means))]).toEqual(near(squares, 9));
  const { least, most } = columnBounds(viewOf(matrix));
  expect([...least]).toEqual(each.map((values) => Math.min(...values)));
  expect([...most]).toEqual(each.map((values) => Math.max(...values)));
});

test('bounds pass over missing values', () => {
  const { least, most } = columnBounds(
    viewOf({ rows: 3, columns: 2, data: Float64Array.of(NaN, NaN, 2, NaN, 1, NaN) }),
  );
  expect([...least, ...most]).toEqual([1, Infinity, 2, -Infinity]);
});

test("rows in the kernels' own memory give the same bits as rows elsewhere", () => {
  const outside = tabulate(1500, 7, normal);
  const inside = { ...outside, data: borrowValues(outside.data.length) };
  inside.data.set(outside.data);
  const picked = Array.from({ length: 1111 }, (_, row) => (7 * row) % 1500);
  const [first, second] = [outside, inside].map((matrix) => {
    const means = new Float64Array(7);
    writeMeans(pick(matrix, picked), means);
    return [means, lowerGram(transposed(pick(matrix, picked))), lowerGram(pick(matrix, [5, 1, 9]))];
  });
  expect(borrowValues(1).buffer).not.toBe(inside.data.buffer);
  returnValues(inside.data);
  expect(second).toEqual(first);
});
