// What the generated code computes is tested on the real engines, in test/engines.
import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { Refusal } from '../../src/contract/notice';
import { exportCode } from '../../src/model/export-code';
import { summaryQuery } from '../../src/model/summary-query';
import { analyze, csvOf, gaussianRows, textInput } from '../support/data';

const rows = gaussianRows(1, [12, 12], 2);
const headed = (...header) => csvOf(rows, [...header, 'class']);

async function sourceOf(data, options = {}) {
  const analysis = new Analysis();
  return { result: await analyze(data, options, analysis), modelText: await analysis.modelFile() };
}

test.each([
  ['python', 'class-dependent LDA', rows, { method: 'class-dependent' }, /Classify with a saved model/],
  ['r', 'QDA', rows, { method: 'qda' }, /covariance per class/],
  ['r', 'shrinkage', rows, { shrinkage: 0.1 }, /uses shrinkage/],
  ['r', 'equal pooling', rows, { pooling: 'equal' }, /equally/],
  ['r', 'a robust fit', rows, { robust: true }, /robust/],
  ['r', 'filled-in values', rows.with(0, ['', 1, 'c0']), { incomplete: 'fill' }, /fills in/],
  ['r', 'weights', rows.map((row, at) => [1 + (at % 3), ...row]), { weights: 'x1' }, /weights/],
  [
    'r',
    'JSON',
    textInput(JSON.stringify(rows.map(([a, b, label]) => ({ a, b, label }))), 'a.json'),
    {},
    /another format/,
  ],
  ['duckdb', 'columns that differ in case alone', headed('size', 'Size'), {}, /"size" and "Size"/],
  ['spark', 'a column that Spark would expand', headed('${env:HOME}', 'b'), {}, /as a variable/],
  [
    'duckdb',
    'too many terms',
    gaussianRows(1, [30, 30], 4000),
    { method: 'qda', shrinkage: 0.5, validation: 'none' },
    /200,000/,
  ],
])('%s is refused for %s', async (language, _, data, options, message) => {
  const source = await sourceOf(data, options);
  expect(() => exportCode(language, source)).toThrow(Refusal);
  expect(() => exportCode(language, source)).toThrow(message);
});

test('a summary query is refused where its table could not be read back', async () => {
  const [widest, tooWide] = await Promise.all([445, 446].map((width) => analyze(gaussianRows(1, [5, 5], width))));
  expect(summaryQuery(widest, 'duckdb').match(/COVAR_SAMP/g)).toHaveLength((445 * 446) / 2);
  expect(() => summaryQuery(tooWide, 'duckdb')).toThrow(/100,129 columns/);
});
