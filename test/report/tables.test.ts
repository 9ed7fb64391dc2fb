import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { tableCsv } from '../../src/report/csv';
import { reportMarkdown } from '../../src/report/markdown';
import { tablesOf } from '../../src/report/tables';
import { reportText } from '../../src/report/text';
import { analyze, gaussianRows, near, sample } from '../support/data';

const iris = sample('iris.csv');
const two = gaussianRows(2, [30, 15], 3);
const SUMMARIES = 'class,count,mean(x),mean(y),cov(x; x),cov(x; y),cov(y; y)\nA,200,0,3,2,1,2\nB,200,3,2.5,2,1,2\n';
const TEXTBOOK = 'x,y,class\n4,2,A\n2,4,A\n2,3,A\n3,6,A\n4,4,A\n9,10,B\n6,8,B\n9,5,B\n8,7,B\n10,8,B\n';

const tableOf = (result, id) => tablesOf(result).find((table) => table.id === id);
const rowsOf = (result, id) => tableOf(result, id).grid('all').rows;
const columnOf = (result, id, title) => {
  const { columns, rows } = tableOf(result, id).grid('all');
  return rows.map((row) => row[columns.findIndex((column) => column.title === title)]);
};
const isCell = (cell) => cell === null || typeof cell === 'string' || Number.isFinite(cell);

test.each([
  ['iris with every extra', iris, { compare: true, permutations: 3, axes: 1 }],
  ['missing values', sample('penguins.csv'), { include: ['sex'], validation: 'none' }],
  ['two classes with costs', two, { costs: [{ actual: 'c0', predicted: 'c1', cost: 3 }], stepwise: true }],
  ['QDA with a threshold', two, { method: 'qda', threshold: 1, pooling: 'equal' }],
  ['class-dependent LDA with unknowns', [...two, [0, 0, 0, '']], { method: 'class-dependent' }],
  ['wide data', gaussianRows(1, [5, 6, 4], 80), { compare: true }],
  ['many classes', gaussianRows(1, Array(60).fill(4), 14), { label: 'class', compare: true }],
  ['one feature and a class of one row', 'x,class\n1,A\n2,A\n3,A\n5,B\n6,B\n9,C\n4,\n', {}],
  ['class summaries', SUMMARIES, {}],
  ['a robust fit with intervals', two, { robust: true, bootstrap: 5, folds: 2 }],
  ['components of transformed rows', iris, { transforms: ['clr'], pca: 2, stepwise: true, bootstrap: 5 }],
  ['a tuned blend, repeated and compared', two, { method: 'rda', repeats: 2, folds: 3, compare: true }],
  ['tuning without validation', two, { tune: true, validation: 'none' }],
  ['wide data with selection and intervals', gaussianRows(1, [8, 8], 60), { top: 25, bootstrap: 5, folds: 2 }],
])('every table of %s is whole', async (_, data, options) => {
  const result = await analyze(data, options);
  const tables = tablesOf(result);
  expect(new Set(tables.map(({ id }) => id)).size).toBe(tables.length);
  for (const { id, note, grid } of tables) {
    expect(note, id).toMatch(/\.$/);
    for (const { columns, rows } of grid ? [grid('shown'), grid('all')] : []) {
      const broken = rows.filter((row) => row.length !== columns.length || !row.every(isCell));
      expect(rows.length, id).toBeGreaterThan(0);
      expect(broken, id).toEqual([]);
    }
  }
  expect(reportText(result, { steps: true }) + reportMarkdown(result)).not.toMatch(
    /NaN|undefined|null|\bfalse\b(?! alarm)|Infinity|\[object/,
  );
});

test('the published figures for iris stand in the right cells', async () => {
  const result = await analyze(iris);
  expect(columnOf(result, 'eigenvalues', 'Eigenvalue')).toEqual(near([32.191929, 0.285391]));
  expect(columnOf(result, 'canonical', 'LD1')).toEqual(near([-0.829378, -1.534473, 2.201212, 2.81046, -2.105106]));
  expect(columnOf(result, 'distances', 'D²')).toEqual(near([89.86419, 179.38471, 17.20107], 4));
  expect(columnOf(result, 'wilks', 'Lambda')[0]).toBeCloseTo(0.02343863, 8);
  expect(columnOf(result, 'box-m', 'M')).toEqual(near([146.663], 3));
  expect(columnOf(result, 'means', 'setosa')).toEqual(near([5.006, 3.428, 1.462, 0.246]));
  expect(columnOf(result, 'deviations', 'setosa')).toEqual(near([0.35249, 0.379064, 0.173664, 0.105386]));
  expect(columnOf(result, 'correlations', 'sepal_length')).toEqual(near([1, 0.53, 0.756, 0.365], 3));
  expect(rowsOf(result, 'validation-confusion')).toEqual([
    ['setosa', 50, 0, 0],
    ['versicolor', 0, 48, 2],
    ['virginica', 0, 1, 49],
  ]);
});

test("the textbook's example has its steps, in its scaling", async () => {
  const result = await analyze(TEXTBOOK);
  expect(columnOf(result, 'step-within', 'x')).toEqual(near([13.2, -1.2]));
  expect(columnOf(result, 'step-eigenvectors', 'LD1')).toEqual(near([0.908786, 0.417263]));
  expect(columnOf(result, 'fisher', 'w')).toEqual(near([0.42691, 0.196013]));
  expect(columnOf(result, 'step-textbook', 'Value')).toEqual(near([3.050166, 12.200664, 0]));
});

test('wide data show their most important features, and export them all at full precision', async () => {
  const result = await analyze(gaussianRows(1, [5, 6, 4], 500), { shrinkage: 'auto' });
  const table = tableOf(result, 'canonical');
  const { rows, omitted } = table.grid('shown');
  const ranked = [...result.features.keys()].sort((a, b) => result.importance[b] - result.importance[a]);
  expect(rows.map(([name]) => name)).toEqual([...ranked.slice(0, 40).map((at) => result.features[at]), '(constant)']);
  expect(
    tableOf(result, 'leading')
      .grid('shown')
      .rows.map(([name]) => name),
  ).toEqual(rows.slice(0, 20).map(([name]) => name));
  expect(omitted).toBe('The 40 most important of 500 features.');
  const exported = parse(tableCsv(table), { columns: true, bom: true }).map((row) => Number(row.LD2));
  expect(exported).toEqual([...result.weights.canonical[1], result.weights.constants[1]]);
});

test('a test that does not hold says why, and gives no p-value', async () => {
  const wide = tableOf(await analyze(gaussianRows(1, [5, 6], 30), { shrinkage: 'auto' }), 'wilks');
  expect([wide.grid, wide.note]).toEqual([null, expect.stringMatching(/singular/)]);
  const selected = tablesOf(await analyze(iris, { stepwise: true })).filter(({ section }) => section === 'tests');
  expect(selected.flatMap(({ grid }) => grid('all').columns).filter(({ format }) => format === 'p')).toEqual([]);
  expect(selected.find(({ id }) => id === 'wilks').note).toMatch(/select|chosen/);
});

test('a test file has its own row and confusion matrix', async () => {
  const result = await new Analysis().run({ files: [iris], test: iris, options: { method: 'qda' } });
  expect(rowsOf(result, 'accuracy').map(([name, , errors]) => [name, errors])).toEqual([
    ['Leave-one-out validation', 4],
    ['Test file iris.csv', 3],
    ['Training rows', 3],
  ]);
  expect(columnOf(result, 'test-confusion', 'virginica')).toEqual([0, 2, 49]);
});

test('unknowns are listed with their posteriors', async () => {
  const result = await analyze('x,class\n-1,a\n0,a\n1,a\n1,b\n2,b\n3,b\n3,c\n4,c\n5,c\n2,\n');
  expect(rowsOf(result, 'unknowns')[0].slice(0, 5)).toEqual([11, 'b', ...near([0.1065, 0.787, 0.1065], 4)]);
});

test('weights say when they are for transformed features', async () => {
  const result = await analyze(iris, { transforms: ['log'] });
  for (const id of ['canonical', 'classification-functions', 'means'])
    expect(tableOf(result, id).note).toContain('transformed features: the natural logarithm');
  expect(tableOf(result, 'canonical').note).not.toContain('own units');
});

test('incomplete rows and unknowns say how many values were used', async () => {
  const result = await analyze([...two, [1, '', '', 'c0'], [1, 2, '', ''], [1, 2, 3, '']]);
  expect(columnOf(result, 'incomplete', 'Values used (of 3)')).toEqual([1]);
  expect(columnOf(result, 'unknowns', 'Values used (of 3)')).toEqual([2, 3]);
});

test('a robust fit lists the line of a planted outlier first', async () => {
  const result = await analyze([...two, [90, 0, 0, 'c0']], { robust: true, validation: 'none' });
  expect(rowsOf(result, 'set-aside')[0].slice(0, 2)).toEqual([47, 'c0']);
});

test('a comparison says whether its differences exceed noise', async () => {
  const spread = gaussianRows(1, [60, 60], 2, 0).map((row) => (row[2] === 'c1' ? [6 * row[0], 6 * row[1], 'c1'] : row));
  const noteOf = async (data) => tableOf(await analyze(data, { compare: true }), 'comparison').note;
  expect(await noteOf(spread)).toMatch(/QDA is best .* LDA (is|are) clearly worse/);
  expect(await noteOf(iris)).toMatch(/^[^.]*\.\d%\); [^.;]* not clearly worse\./);
});
