import { describe, expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { fromRows, toRows } from '../../src/kernels/dense';
import { viewOf } from '../../src/kernels/view';
import { momentsOf } from '../../src/lda/moments';
import { spreadOf, spreadWithout } from '../../src/lda/spread';
import { largest } from '../../src/transforms/top';
import { analyze, csvOf, gaussianRows, messagesOf, near, normals, sample, textInput } from '../support/data';

/** Noise in which only the first `informative` features tell the two classes apart. */
function sparseRows(seed, size, features, informative, shift = 1.5) {
  const normal = normals(seed);
  return Array.from({ length: size }, (_, row) => [
    ...Array.from({ length: features }, (_, at) => normal() + (at < informative ? shift * (row % 2) : 0)),
    `c${row % 2}`,
  ]);
}

describe('a permutation test', () => {
  test.each([
    ['three classes', gaussianRows(1, [14, 9, 7], 4, 0.3), {}],
    ['costs', gaussianRows(2, [15, 10], 3, 0.3), { costs: [{ actual: 'c1', predicted: 'c0', cost: 3 }] }],
    ['a copied column', gaussianRows(3, [12, 12], 3, 0.3).map((row) => [2 * row[0], ...row]), {}],
  ])('without refits equals one with them: %s', async (_, rows, options) => {
    const asked = { ...options, permutations: 15, validation: 'loo' };
    const [quick, refitted] = [await analyze(rows, asked), await analyze(rows, { ...asked, shrinkage: 1e-6 })];
    expect(quick.permutation.asGood).toBe(refitted.permutation.asGood);
    expect(quick.permutation.meanAccuracy).toBeCloseTo(refitted.permutation.meanAccuracy, 10);
  });

  test('of wide data finds a signal, and on noise gives p-values that are about uniform', async () => {
    const pOf = async (rows) => (await analyze(rows, { permutations: 19, folds: 3 })).permutation.p;
    expect(await pOf(sparseRows(20, 24, 60, 20))).toBe(0.05);
    const onNoise = [];
    for (let seed = 0; seed < 20; seed++) onNoise.push(await pOf(sparseRows(seed, 16, 20, 0)));
    expect(onNoise.filter((p) => p <= 0.05).length).toBeLessThanOrEqual(3);
    expect(Math.abs(onNoise.reduce((total, p) => total + p) / 20 - 0.55)).toBeLessThan(0.2);
  });

  test('is of the untuned model, unless tuning was asked for', async () => {
    const rows = sparseRows(4, 20, 15, 3);
    const [unasked, untuned] = [await analyze(rows, { permutations: 2 }), await analyze(rows, { shrinkage: 'auto' })];
    expect(unasked.permutation.untunedAccuracy).toBe(untuned.validation.accuracy);
    expect((await analyze(rows, { permutations: 1, tune: true })).permutation.untunedAccuracy).toBeNull();
  });
});

describe('wide data with four informative features', () => {
  const rows = sparseRows(5, 50, 1500, 4, 2);

  test('are tuned by default, lead with those features, and are as confident as they are right', async () => {
    const { tuning, validation, reliability, features, importance } = await analyze(rows);
    const untuned = await analyze(rows, { shrinkage: 'auto' });
    expect(untuned.tuning).toBeNull();
    expect(tuning.tried[tuning.chosen].top).not.toBeNull();
    expect(tuning.tried.reduce((total, { wins }) => total + wins, 0)).toBe(10);
    expect(validation.errors).toBeLessThan(untuned.validation.errors);
    const leading = features.toSorted(
      (first, second) => importance[features.indexOf(second)] - importance[features.indexOf(first)],
    );
    expect(leading.slice(0, 4).sort()).toEqual(['x1', 'x2', 'x3', 'x4']);
    expect(Math.abs(reliability.meanConfidence - validation.accuracy)).toBeLessThan(0.1);
    expect(Math.abs(untuned.reliability.meanConfidence - untuned.validation.accuracy)).toBeLessThan(0.15);
  });

  test('are neither tuned nor calibrated without validation, and the notice says so', async () => {
    const result = await analyze(rows, { validation: 'none' });
    expect([result.tuning, result.calibration]).toEqual([null, null]);
    expect(messagesOf(result)).toMatch(/uncalibrated/);
  });
});

test('a clean tall table is neither tuned nor calibrated, and shows its training scores', async () => {
  expect(await analyze(sample('iris.csv'))).toMatchObject({
    tuning: null,
    calibration: null,
    validationByBlocks: null,
    scores: { shown: 'training', flattered: false },
    notices: [],
  });
});

test('tuning turns to a covariance for each class where the classes differ only in spread', async () => {
  const normal = normals(6);
  const rows = Array.from({ length: 120 }, (_, row) => [
    ...[0, 1, 2, 3].map(() => normal() * (row % 2 ? 4 : 1)),
    `c${row % 2}`,
  ]);
  const { method, validation } = await analyze(rows, { tune: true, folds: 3 });
  expect(method).toBe('rda');
  expect((await analyze(rows, { tune: true, method: 'lda', validation: 'none' })).method).toBe('lda');
  expect(validation.accuracy).toBeGreaterThan(0.75);
});

test('the plots of wide noise overlap, unless the training scores are asked for', async () => {
  const rows = sparseRows(7, 40, 500, 0);
  const gapOf = ({ histogram: { classes } }) => (classes[1].mean - classes[0].mean) / classes[0].deviation;
  const result = await analyze(rows, { shrinkage: 'auto' });
  expect(result.scores).toEqual({ shown: 'held-out', flattered: true });
  // On noise the gap has a standard deviation of about 0.5.
  expect(Math.abs(gapOf(result))).toBeLessThan(1.5);
  expect(result.histogram.classes.map(({ outside }) => outside)).toEqual([0, 0]);
  expect(gapOf(await analyze(rows, { shrinkage: 'auto', scores: 'training' }))).toBeGreaterThan(4);
});

test('held-out scores of well separated classes lie close to the training scores', async () => {
  const [training, heldOut] = await Promise.all(
    ['training', 'held-out'].map((scores) => analyze(sample('iris.csv'), { scores })),
  );
  const offsets = heldOut.scorePlane.xs.map((x, at) => Math.abs(x - training.scorePlane.xs[at]));
  expect(Math.max(...offsets)).toBeLessThan(0.5);
  expect(Math.max(...offsets)).toBeGreaterThan(0);
});

test('a drifting recording of noise gets a second figure, by contiguous folds', async () => {
  const normal = normals(8);
  let state = Array.from({ length: 25 }, normal);
  const rows = Array.from({ length: 600 }, (_, row) => [
    ...(state = state.map((value) => 0.97 * value + 0.25 * normal())),
    `c${Math.floor(row / 30) % 2}`,
  ]);
  const { validation, validationByBlocks } = await analyze(rows);
  expect(validationByBlocks.confusion).toEqual((await analyze(rows, { validation: 'blocks' })).validation.confusion);
  expect(validation.accuracy - validationByBlocks.accuracy).toBeGreaterThan(0.1);
});

test('repeats are the validations of successive seeds, and the median one is shown', async () => {
  const rows = gaussianRows(9, [20, 20], 8, 0.3);
  const singly = [];
  for (const seed of [3, 4, 5]) singly.push((await analyze(rows, { folds: 4, seed })).validation.errors);
  const { validation } = await analyze(rows, { folds: 4, seed: 3, repeats: 3 });
  expect(validation).toMatchObject({
    repeats: singly,
    seed: 3,
    errors: singly.toSorted((first, second) => first - second)[1],
  });
});

test('replicates count as their groups: no p-values or typicality, and calibrated posteriors', async () => {
  const rows = sparseRows(10, 30, 20, 0).flatMap((row, group) =>
    [1, 2, 3, 4].map((copy) => [
      ...row.slice(0, -1).map((value, at) => value + 0.1 * normals(1000 * copy + 20 * group + at)()),
      `g${group}`,
      row.at(-1),
    ]),
  );
  const header = [...Array.from({ length: 20 }, (_, at) => `x${at}`), 'specimen', 'class'];
  const { tests, reliability, validation, atypical } = await analyze(csvOf(rows, header), { group: 'specimen' });
  expect(tests.withheld).toMatch(/groups/);
  expect(atypical.absent).toMatch(/independent rows/);
  expect(reliability.meanConfidence).toBeLessThan(validation.accuracy + 0.25);
});

test('a test file in other units is named, and one in the same units is not', async () => {
  const rowsOf = (seed, unit) =>
    gaussianRows(seed, [30, 30], 3, 0).map(([a, b, c, label]) => [a, unit * (b + 20), c + Number(label[1]), label]);
  const test = async (unit) =>
    messagesOf(
      await new Analysis().run({
        files: [textInput(csvOf(rowsOf(11, 1000)))],
        test: textInput(csvOf(rowsOf(12, unit))),
        options: {},
      }),
    );
  expect(await test(1)).toMatch(/60 of 60 rows are unlike every class. The values of "x2" are far/);
  expect(await test(1000)).toBe('');
});

test('the spread without some rows is that of the others', () => {
  const rows = gaussianRows(13, [6, 5, 2], 4);
  const spreadAt = (takes) => {
    const classes = Int32Array.from(rows, (row, at) => (takes(at) ? Number(row[4][1]) : -1));
    return spreadOf(momentsOf(viewOf(fromRows(rows.map((row) => row.slice(0, 4)))), classes, 3, 'never'));
  };
  const [found, expected] = [
    spreadWithout(
      spreadAt(() => true),
      spreadAt((at) => at < 4),
    ),
    spreadAt((at) => at >= 4),
  ];
  expect([toRows(found.means), [...found.squares]]).toEqual(near([toRows(expected.means), [...expected.squares]], 10));
});

test.each([1, 30, 3000])('the largest %i of many scores are those that a sort finds', (count) => {
  const scores = Float64Array.from({ length: 3000 }, normals(14)).map((score) => Math.round(50 * score));
  const sorted = [...scores.keys()].sort((first, second) => scores[second] - scores[first]);
  expect(largest(scores, [...scores.keys()], count)).toEqual(sorted.slice(0, count));
});

test('with very many classes, flattered scores are marked, and held out only on request', async () => {
  const { scores } = await analyze(gaussianRows(15, Array(51).fill(3), 20, 0.3));
  expect(scores).toEqual({ shown: 'training', flattered: true });
});
