import { expect, test } from 'vitest';
import { analyze, csvOf, gaussianRows } from '../support/data';
import { differences } from './close';

/** What describes the file, its lines or their order, and so differs between the two tables. */
const OF_THE_FILE = ['options', 'settings', 'reading', 'notices', 'line', 'name', 'validationByBlocks'];
const withoutFile = (result) =>
  JSON.parse(JSON.stringify(result, (key, value) => (OF_THE_FILE.includes(key) ? undefined : value)));

test.each([
  ['LDA', [14, 12, 16], 4, {}],
  ['two classes with costs', [20, 12], 3, { costs: [{ actual: 'c1', predicted: 'c0', cost: 3 }] }],
  ['QDA', [14, 12, 16], 4, { method: 'qda' }],
  ['RDA, tuned', [14, 12, 16], 3, { method: 'rda', folds: 3 }],
  ['automatic shrinkage, with repeats', [14, 12, 16], 4, { shrinkage: 'auto', repeats: 3 }],
  ['stepwise selection and the bootstrap', [14, 12, 16], 4, { stepwise: true, bootstrap: 20 }],
  ['transforms and components', [14, 12, 16], 5, { transforms: ['snv'], pca: 3, validation: 'blocks' }],
  ['a robust fit', [25, 25], 2, { robust: true, folds: 2 }],
  ['a permutation test and a comparison', [14, 12], 3, { permutations: 20, compare: true }],
  ['wide data', [6, 7], 40, { folds: 3 }],
])('frequency weights give every figure of the repeated table: %s', async (_, sizes, width, options) => {
  const rows = gaussianRows(4, sizes, width, 0.7);
  const weights = rows.map((_, row) => [1, 3, 0, 2, 1, 4, 2][row % 7]);
  const header = [...Array.from({ length: width }, (_, at) => `x${at + 1}`), 'class'];
  const table = csvOf(
    rows.map((row, at) => [...row, weights[at]]),
    [...header, 'times'],
  );
  const weighted = await analyze(table, { ...options, label: 'class', weights: 'times' });
  const repeated = await analyze(
    rows.flatMap((row, at) => Array(weights[at]).fill(row)),
    options,
  );
  expect(differences(withoutFile(weighted), withoutFile(repeated), 1e-6).slice(0, 10)).toEqual([]);
});
