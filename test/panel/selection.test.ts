import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { caseMarks } from '../../src/plots/cases';
import { tablesOf } from '../../src/report/tables';
import { brushFilter, casesFilter, filterPhrases, withFilter, withHidden } from '../../src/webview/selection';
import { analyze, csvOf, gaussianRows, near, sample, scratchFolder } from '../support/data';

const file = scratchFolder();
const analysis = new Analysis();
const iris = await analyze(sample('iris.csv'), {}, analysis);
const list = (selection, of = analysis) => of.cases({ filter: casesFilter(selection), offset: 0, limit: 200 });
const lines = (rows) => rows.map(({ line }) => line).sort((first, second) => first - second);

test('a drag selects the rows that are drawn, and none of a hidden class', async () => {
  const selection = { hidden: [2], filter: brushFilter([{ axis: 0 }], [[3.3, 4.85]]) };
  const drawn = caseMarks(iris, [2], (point) => [iris.histogram.scores[point], 0]);
  const inside = drawn.filter(({ x }) => x >= 3.3 && x <= 4.85).map(({ row }) => row);
  expect(inside).toHaveLength(5);
  expect(lines((await list(selection)).cases)).toEqual(lines(inside));
  expect(filterPhrases(iris, selection)).toEqual(['LD1 (99.1%) from 3.3 to 4.85', '"virginica" hidden']);
});

test('a drag replaces a confusion cell', async () => {
  const cell = withFilter({ hidden: [], filter: {} }, { class: 1, predicted: 2 });
  expect(filterPhrases(iris, cell)).toEqual(['of class "versicolor"', 'predicted "virginica"']);
  expect((await list(withFilter(cell, brushFilter([{ axis: 0 }], [[-11, -4]])))).total).toBe(50);
});

test('a class that is asked for is shown, and one that is hidden is no longer asked for', () => {
  expect(withFilter({ hidden: [0, 1], filter: {} }, { class: 1 }).hidden).toEqual([0]);
  expect(withHidden({ hidden: [], filter: { class: 1 } }, [1]).filter).toEqual({});
});

test('a cell of the training matrix lists the rows that it counts', async () => {
  // In MASS, QDA mistakes flowers 71 and 84 in training, and 69 too when it is left out.
  const qda = new Analysis();
  await analyze(sample('iris.csv'), { method: 'qda' }, qda);
  const cell = async (training) =>
    lines((await list({ hidden: [], filter: { class: 1, predicted: 2, training } }, qda)).cases);
  expect([await cell(true), await cell(undefined)]).toEqual([
    [72, 85],
    [70, 72, 85],
  ]);
});

test("a row's projection is in Cases, and in Steps for a small table", async () => {
  // MASS's predict(), up to each axis's sign.
  const [first] = (await list({ hidden: [], filter: {} })).cases;
  expect(first.scores.map(Math.abs)).toEqual(near([8.0618, 0.30042], 4));

  const textbook = await analyze('x,y,class\n4,2,A\n2,4,A\n2,3,A\n3,6,A\n4,4,A\n9,10,B\n6,8,B\n9,5,B\n8,7,B\n10,8,B\n');
  const projections = (result) => tablesOf(result).find(({ id }) => id === 'step-projections');
  const { rows } = projections(textbook)!.grid!('shown');
  expect(rows).toHaveLength(10);
  expect(rows[0]).toEqual([2, 'A', near(0.908786 * 4 + 0.417263 * 2, 4)]);
  expect(projections(iris)).toBeUndefined();
});

test('exported rows carry their group', async () => {
  const rows = gaussianRows(1, [12, 12], 2).map((row, at) => [`cage ${at >> 2}`, ...row]);
  const grouped = new Analysis();
  await analyze(csvOf(rows, ['cage', 'a', 'b', 'class']), { group: 'cage' }, grouped);
  await grouped.writeRows(file('rows.csv'));
  const [header, ...records] = readFileSync(file('rows.csv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  expect(records.map((record) => record[header.indexOf('cage')])).toEqual(rows.map(([cage]) => cage));
});
