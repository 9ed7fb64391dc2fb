import fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { dealFolds, foldsOfRows } from '../../src/analysis/data/folds';
import { shuffled } from '../../src/lda/shuffle';
import { analyze, gaussianRows, near } from '../support/data';

const tables = fc
  .record({
    seed: fc.nat(1e6),
    sizes: fc.array(fc.integer({ min: 8, max: 14 }), { minLength: 2, maxLength: 4 }),
    features: fc.integer({ min: 1, max: 5 }),
  })
  .map(({ seed, sizes, features }) => gaussianRows(seed, sizes, features));
const methods = fc.constantFrom('lda', 'qda', 'class-dependent');
const check = (runs, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 2, numRuns: runs });
const predictions = async (rows, options) =>
  (await analyze(rows, { validation: 'loo', ...options })).points.cases.map(({ predicted }) => predicted);
const mapValues = (rows, change) => rows.map((row) => [...row.slice(0, -1).map(change), row.at(-1)]);

test('Sw + Sb is the total scatter', () =>
  check(25, tables, async (rows) => {
    const { within, between } = (await analyze(rows)).steps.matrices;
    const values = new Matrix(rows.map((row) => row.slice(0, -1))).center('column');
    expect(new Matrix(within).add(between).to2DArray()).toEqual(near(values.transpose().mmul(values).to2DArray(), 9));
  }));

test('row order, column order, units and an offset change no prediction', () =>
  check(
    30,
    tables,
    methods,
    fc.constantFrom(0, 'auto'),
    fc.array(fc.integer({ min: -8, max: 8 }), { minLength: 5, maxLength: 5 }),
    async (rows, method, shrinkage, powers) => {
      const options = { method, shrinkage };
      const expected = await predictions(rows, options);
      expect(await predictions(shuffled(1, rows), options)).toEqual(shuffled(1, expected));
      expect(
        await predictions(
          rows.map((row) => [...row.slice(0, -1).reverse(), row.at(-1)]),
          options,
        ),
      ).toEqual(expected);
      expect(
        await predictions(
          mapValues(rows, (value, index) => value * 10 ** powers[index]),
          options,
        ),
      ).toEqual(expected);
      expect(
        await predictions(
          mapValues(rows, (value) => value + 1e8),
          options,
        ),
      ).toEqual(expected);
    },
  ));

/** Compares each held-out prediction with that on the same row as an unknown, which the fit then never saw. */
async function expectRefitsToAgree(rows, options) {
  const { points, classes, validation } = await analyze(rows, options);
  expect(validation.method).toBe('loo');
  const priors = classes.map(({ name, prior }) => ({ class: name, prior }));
  for (const [index, row] of rows.entries()) {
    const refit = await analyze(rows.with(index, row.with(-1, '?')), { ...options, priors, validation: 'none' });
    const [{ predicted, posterior, distance }] = refit.unknowns.cases;
    expect(points.cases[index]).toMatchObject({
      predicted,
      posterior: near(posterior, 7),
      distance: near(distance, 6),
    });
  }
}

test('closed-form leave-one-out equals explicit refits', () =>
  check(10, tables, fc.constantFrom('lda', 'qda'), (rows, method) => expectRefitsToAgree(rows, { method })));

test('it also does where leaving out a row makes a column constant or collinear', async () => {
  const rows = gaussianRows(3, [9, 9, 9], 3).map(([a, b, c, label], row) => [
    a,
    row === 4 ? 1.5 : 0.5,
    b,
    a - b + (row === 11 ? 2 : 0),
    c,
    label,
  ]);
  await expectRefitsToAgree(rows, {});
});

test.each([
  ['tall', gaussianRows(4, [12, 10, 9], 4), { shrinkage: 'auto' }],
  ['wide', gaussianRows(5, [6, 5, 5], 40, 0.3), { tune: true }],
  ['wide QDA', gaussianRows(5, [6, 5, 5], 40, 0.3), { method: 'qda', shrinkage: 'auto', calibrate: true }],
  ['transformed', gaussianRows(8, [8, 8], 12), { transforms: ['snv'], top: 6, pca: 3, calibrate: true }],
  ['selected', gaussianRows(6, [15, 15], 6), { stepwise: true }],
  ['equally pooled', gaussianRows(7, [14, 6], 3), { pooling: 'equal' }],
])('a fold of %s data redoes the whole fit', (_name, rows, options) =>
  expectRefitsToAgree(rows, { ...options, validation: 'loo' }),
);

test('folds are stratified and equal in size, however the rows fall into blocks', () => {
  const classCounts = [23, 7, 41];
  const classes = Int32Array.from(
    shuffled(
      3,
      classCounts.flatMap((count, index) => Array(count).fill(index)),
    ),
  );
  const ranksAt = (row) =>
    Uint32Array.from(classCounts, (_, index) => classes.slice(0, row).filter((each) => each === index).length);
  const folds = { count: 10, seed: 1, classCounts, firstRanks: [ranksAt(0), ranksAt(30)] };
  const whole = [...foldsOfRows(folds, { classes, ordinal: 0 })];
  expect([...foldsOfRows(folds, { classes: classes.slice(30), ordinal: 1 })]).toEqual(whole.slice(30));
  for (const wanted of [[0], [1], [2], [0, 1, 2]]) {
    const sizes = [...Array(10).keys()].map(
      (fold) => whole.filter((each, row) => each === fold && wanted.includes(classes[row])).length,
    );
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  }
});

test('each fold gets groups of every class', () => {
  const groups = new Map(
    [...Array(20).keys()].map((index) => [`g${index}`, { label: index < 5 ? 'a' : 'b', rows: 2, mixed: false }]),
  );
  const { foldOfGroup } = dealFolds({ groups }, ['a', 'b'], { folds: 5, seed: 1, byGroup: true });
  const labelsOf = (fold) =>
    [...groups]
      .filter(([name]) => foldOfGroup.get(name) === fold)
      .map(([, { label }]) => label)
      .join('');
  expect([0, 1, 2, 3, 4].map(labelsOf)).toEqual(Array(5).fill('abbb'));
});

test('a class that is very far away does not blur the others', async () => {
  const rows = gaussianRows(8, [20, 20, 20], 3, 0.5);
  const posteriorsAt = async (offset) => {
    const moved = rows.map(([first, ...rest]) => [first + (rest.at(-1) === 'c2' ? offset : 0), ...rest]);
    return (await analyze(moved)).points.cases.map(({ posterior }) => posterior);
  };
  expect(await posteriorsAt(1e9)).toEqual(near(await posteriorsAt(100), 4));
});
