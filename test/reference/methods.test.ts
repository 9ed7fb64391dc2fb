import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fromRows, toRows } from '../../src/kernels/dense';
import { derivative } from '../../src/transforms/derivative';
import { analyze, gaussianRows, sample } from '../support/data';
import cases from './cases.json';
import { differences } from './close';
import fromR from './fixtures/r.json';
import fromPython from './fixtures/sklearn.json';
import { run, verdicts } from './run';

const linesOf = (file) => readFileSync(file, 'utf8').trim().split('\n');

test.each(Object.entries(cases.preparation))('%s: the fit and every held-out row agree with R', async (name, given) => {
  const expected = fromR.preparation[name];
  const result = await run(given, { validation: 'loo' });
  expect(differences(result, expected.result)).toEqual([]);
  expect(differences(verdicts(result), expected.heldOut)).toEqual([]);
  expect(differences(verdicts(await run(given, { validation: 'none' })), expected.training)).toEqual([]);
});

test.each(Object.entries(fromPython.derivative))("the derivative over %s columns is SciPy's", (window, expected) => {
  const lines = linesOf(cases.preparation.derivative.file).slice(1, 3);
  const rows = lines.map((line) => line.split(',').slice(0, -1).map(Number));
  const transform = { kind: 'derivative', window: Number(window), columns: [...rows[0].keys()], means: rows[0] };
  expect(differences(toRows(derivative.apply(transform, fromRows(rows))), expected, 1e-10)).toEqual([]);
});

test.each([
  [0, 'qda'],
  [1, 'lda'],
])('RDA with a blend of %d gives the posteriors of %s', async (blend, method) => {
  const { file } = cases.preparation.RDA;
  const [blended, plain] = await Promise.all(
    [{ method: 'rda', blend }, { method }].map((options) => run({ file, options }, { validation: 'loo' })),
  );
  const { predicted, posterior } = verdicts(plain);
  expect(differences(verdicts(blended), { predicted, posterior })).toEqual([]);
});

test.each(Object.entries(cases.missing))(
  '%s classifies a row as a refit to the columns that it has',
  async (name, given) => {
    const { unknowns } = await run(given, { validation: 'none' });
    const inOrder = unknowns.cases.toSorted((a, b) => a.line - b.line);
    expect(differences(inOrder, fromR.missing[name])).toEqual([]);
  },
);

test.each(Object.entries(cases.tolerances))("stepwise's tolerances and F agree with lm: %s", async (name, given) => {
  const { selected, notEntered } = (await run(given, { validation: 'none' })).selection;
  const standings = [...selected, ...notEntered].map((entry) => [
    entry.feature,
    { ...entry, selected: selected.includes(entry) },
  ]);
  expect(differences(Object.fromEntries(standings), fromR.tolerances[name])).toEqual([]);
});

// The searches and small-sample corrections differ, so rrcov's estimates are near ours and not equal to them.
describe.each(Object.entries(cases.robust))('robust %s', (name, given) => {
  const expected = fromR.robust[name];
  const setAsideOf = ({ robustness }) => robustness.rows.filter((row) => row.setAside).map(({ line }) => line - 2);
  const agreement = (result) =>
    verdicts(result).predicted.filter((found, row) => found === expected.predicted[row]).length / result.rowsUsed;

  test('sets aside the outliers, and gives nearly the predictions of rrcov', async () => {
    const result = await run(given, { validation: 'none' });
    const setAside = setAsideOf(result);
    expect(setAside).toEqual(expect.arrayContaining([...Array(12).keys()]));
    const { cutOff } = result.robustness;
    const disputed = expected.distances.filter((distance, row) => distance > cutOff !== setAside.includes(row));
    expect(disputed.length).toBeLessThanOrEqual(5);
    const classes = linesOf(given.file)
      .slice(1)
      .map((line) => 'abc'.indexOf(line.at(-1)));
    const errors = expected.predicted.filter((found, row) => found !== classes[row]).length;
    expect(result.training.errors).toBeLessThanOrEqual(errors + 3);
    expect(agreement(result)).toBeGreaterThan(0.94);
    expect(agreement(await run(given, { validation: 'none', robust: false }))).toBeLessThan(0.8);
  });

  test('is the classical fit of the rows that it keeps, with a wider covariance', async () => {
    const result = await run(given, { validation: 'none' });
    const setAside = setAsideOf(result);
    const kept = linesOf(given.file).filter((_, line) => !setAside.includes(line - 1));
    const { means, deviations } = await analyze(kept.join('\n'), { label: 'class', validation: 'none' });
    // In R: 0.975 / pchisq(qchisq(0.975, 3), 5).
    const widened = deviations.map((deviation) => deviation * Math.sqrt(1.078479));
    expect(differences(result, { means, deviations: widened }, 1e-6)).toEqual([]);
  });
});

test.each(['lda', 'qda'])('robust %s takes neither value of a balanced dummy for an outlier', async (method) => {
  const options = { label: 'species', include: ['sex'], transforms: ['clr'], method, robust: true, validation: 'none' };
  const { robustness, features, rowsUsed } = await analyze(sample('penguins.csv'), options);
  expect(features).toContain('sex=male');
  expect(robustness.setAside / rowsUsed).toBeLessThan(0.06);
});

test('a robust fit keeps most rows of small clean samples', async () => {
  let setAside = 0;
  for (let seed = 1; seed <= 10; seed++)
    setAside += (await analyze(gaussianRows(seed, [20, 20], 4), { robust: true, validation: 'none' })).robustness
      .setAside;
  expect(setAside / 400).toBeLessThan(0.08);
});

test("QDA has LDA's bootstrap intervals, even where a resampled class is singular", async () => {
  const rows = gaussianRows(1, [5, 12], 3);
  const [linear, quadratic] = await Promise.all(
    ['lda', 'qda'].map((method) => analyze(rows, { method, bootstrap: 30, validation: 'none' })),
  );
  expect(differences(quadratic.stability, linear.stability)).toEqual([]);
});
