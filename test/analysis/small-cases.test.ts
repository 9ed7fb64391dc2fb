import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { allFinite, analyze, csvOf, gaussianRows, messagesOf, near, normals, refusalOf, sample } from '../support/data';

const oneFeature = (classes) =>
  Object.entries(classes).flatMap(([label, values]) => values.map((value) => [value, label]));

test('one feature, A = 1,2,3 and B = 5,6,7', async () => {
  const { eigenvalues, wilksLambda, weights, twoClasses } = await analyze(oneFeature({ A: [1, 2, 3], B: [5, 6, 7] }));
  expect([eigenvalues[0], wilksLambda, weights.canonical[0][0], weights.constants[0]]).toEqual(
    near([6, 1 / 7, 1, -4], 12),
  );
  expect((twoClasses.boundary.cutOff - weights.constants[0]) / weights.canonical[0][0]).toEqual(near(4, 12));
});

test('an unknown gets the posteriors of Bayes’ rule', async () => {
  const { unknowns } = await analyze(oneFeature({ A: [-1, 0, 1], B: [1, 2, 3], C: [3, 4, 5], '?': [2] }));
  expect(unknowns.cases).toMatchObject([{ predicted: 1, line: 11, posteriors: near([0.1065, 0.787, 0.1065], 4) }]);
});

test('the cut-off is the real boundary, with priors and costs', async () => {
  const rows = oneFeature({ A: [1, 2, 3], B: [5, 6, 7], '?': [3.5, 3.6] });
  const priors = [
    { class: 'A', prior: 1 },
    { class: 'B', prior: 2 },
  ];
  const { twoClasses, unknowns } = await analyze(rows, { priors, costs: [{ actual: 'B', predicted: 'A', cost: 3 }] });
  // The log-odds of B are 4 (x - 4) + log 2, and must exceed -log 3.
  expect(twoClasses.boundary.cutOff).toEqual(near(-Math.log(6) / 4, 12));
  expect(unknowns.cases.map(({ predicted }) => predicted)).toEqual([0, 1]);
});

describe('columns that cannot be in the model', () => {
  const rows = gaussianRows(3, [12, 12], 2);
  const withColumn = (value) => rows.map(([a, b, label]) => [a, b, value(a, b, label), label]);

  test.each([
    ['constant', () => 0.1, 'info', /"x3" is constant/],
    ['collinear', (a, b) => 2 * a - b, 'info', /"x3" is a linear combination of "x1" and "x2"/],
    ['restating the class', (_a, _b, label) => (label === 'c0' ? 0.3 : 0.7), 'warning', /"x3" restates the class/],
    [
      'restating it with another',
      (a, _b, label) => a + (label === 'c0' ? 1 : 2),
      'warning',
      /"x3" restates the class together with "x1"/,
    ],
    ['too large to square', (a, b) => a * b * 1e200, 'warning', /"x3" holds numbers beyond/],
  ])('one that is %s is left out by name, and changes nothing', async (_name, value, level, message) => {
    const result = await analyze(withColumn(value));
    expect(result.features).toEqual(['x1', 'x2']);
    expect(result.eigenvalues).toEqual(near((await analyze(rows)).eigenvalues, 10));
    expect(result.notices).toContainEqual(expect.objectContaining({ level, message: expect.stringMatching(message) }));
    expect(result.reading.columns[2].role).toBe('unused');
    expect(allFinite(result)).toBe(true);
  });

  test('A = 4,4 and B = 9,9 is refused, as the column restates the class', async () => {
    expect((await refusalOf(analyze(oneFeature({ A: [4, 4], B: [9, 9] })))).message).toMatch(/"x1" restates the class/);
  });
});

test.each([
  ['one class', oneFeature({ A: [1.5, 2, 3.5] }), /only one class, "A"/],
  ['equal means', oneFeature({ A: [1.5, 2, 2.5], B: [0, 2, 4] }), /same mean/],
])('%s is refused with its cause', async (_name, rows, message) => {
  expect((await refusalOf(analyze(rows))).message).toMatch(message);
});

test('3 classes of 4 rows in 6 columns have two sound axes under shrinkage', async () => {
  const { eigenvalues, shares } = await analyze(gaussianRows(4, [4, 4, 4], 6), { shrinkage: 'auto' });
  expect(eigenvalues.map((value) => value > 0)).toEqual([true, true]);
  expect(shares[0] + shares[1]).toEqual(near(1, 12));
});

test('an unknown between two tight clusters is flagged as unlike either', async () => {
  const cluster = (at, label) =>
    [
      [0, 0.1],
      [0.1, -0.1],
      [-0.1, 0],
      [0.1, 0.1],
    ].map(([x, y]) => [at + x, at + y, label]);
  const result = await analyze([...cluster(0, 'A'), ...cluster(5, 'B'), [0, 5, '?'], [5, 5, '?']]);
  expect(result.unknowns.cases.map(({ atypical }) => atypical)).toEqual([true, false]);
  expect(messagesOf(result)).toMatch(/1 unknown is unlike every class .* line 10/);
});

test('a 30 kg penguin is not a confident Gentoo', async () => {
  const [header, ...lines] = readFileSync(sample('penguins.csv').path, 'utf8').trim().split('\n');
  const giant = lines
    .at(-1)
    .replace('Gentoo', '?')
    .replace(/,\d{4}(,|$)/, ',30000$1');
  const { unknowns } = await analyze([header, ...lines, giant].join('\n'));
  expect(unknowns.cases).toMatchObject([{ atypical: true }]);
});

test.each(['lda', 'qda', 'class-dependent'])(
  'class sizes 2,1,1,1 in 5 columns give finite numbers under %s, and are named',
  async (method) => {
    const result = await analyze(gaussianRows(5, [2, 1, 1, 1], 5), { method });
    expect(allFinite(result)).toBe(true);
    expect(messagesOf(result)).toMatch(/"c1", "c2" and "c3" each have only one row/);
  },
);

test('a class of one row is a reported error under leave-one-out', async () => {
  const result = await analyze(gaussianRows(6, [10, 1], 2, 5));
  expect(result.validation).toMatchObject({ method: 'loo', recall: [1, 0] });
  expect(allFinite(result)).toBe(true);
});

test('a class that is singular for QDA is named, and the offered shrinkage works', async () => {
  const rows = gaussianRows(7, [15, 15], 3).map(([a, b, c, label]) => [a, b, label === 'c1' ? 1 : c, label]);
  const { message, remedies } = await refusalOf(analyze(rows, { method: 'qda' }));
  expect(message).toMatch(/"c1" is singular/);
  expect(allFinite(await analyze(rows, { method: 'qda', ...remedies[0].options }))).toBe(true);
});

test('selection on 50 x 2,000 noise fits perfectly and validates near chance', async () => {
  const normal = normals(8);
  const rows = Array.from({ length: 50 }, (_, row) => [
    ...Array.from({ length: 2000 }, () => normal().toFixed(4)),
    `c${row % 2}`,
  ]);
  const { training, validation, tests } = await analyze(rows, { stepwise: true });
  expect(training.accuracy).toBe(1);
  expect(Math.abs(validation.accuracy - 0.5)).toBeLessThan(0.2);
  expect(tests.axes[0].bartlett.p).toBeNull();
});

describe('replicates of noise', () => {
  const normal = normals(9);
  const rows = Array.from({ length: 24 }, () => Array.from({ length: 60 }, normal)).flatMap((values, group) =>
    [0, 1, 2].map(() => [...values.map((value) => value + 0.1 * normal()), `g${group}`, `c${group % 2}`]),
  );
  const text = csvOf(rows, [...Array.from({ length: 60 }, (_, index) => `x${index}`), 'specimen', 'class']);

  test('look perfect by row, and like chance by group', async () => {
    expect((await analyze(text, { byRow: true })).validation.accuracy).toBeGreaterThan(0.95);
    const { validation, permutation } = await analyze(text, { group: 'specimen', permutations: 39 });
    expect(validation.accuracy).toBeLessThan(0.75);
    expect(validation.group).toEqual({ column: 'specimen', count: 24 });
    expect(permutation.byGroup).toBe(true);
    expect(permutation.p).toBeGreaterThan(0.05);
  });
});

test('no shuffle of iris does as well as its true labels', async () => {
  const { permutation } = await analyze(sample('iris.csv'), { permutations: 99 });
  expect(permutation).toMatchObject({ asGood: 0, p: 0.01, meanAccuracy: near(1 / 3, 1) });
});

test('methods are compared on the same folds as each has alone', async () => {
  const rows = gaussianRows(10, [40, 30, 25], 4, 0.6);
  const { comparison } = await analyze(rows, { compare: true });
  expect(comparison.map(({ method }) => method)).toEqual(['lda', 'qda', 'class-dependent']);
  for (const { method, confusion } of comparison) {
    expect(confusion).toEqual((await analyze(rows, { method, validation: 'kfold' })).validation.confusion);
  }
});

test('shrinkage is on where the plain estimate breaks down, and the classical fit is offered where one exists', async () => {
  const remediesOf = ({ notices }) => notices.flatMap(({ remedies = [] }) => remedies.map(({ options }) => options));
  expect((await analyze(gaussianRows(11, [13, 13], 12))).shrinkage).toBe(0);
  const tight = await analyze(gaussianRows(11, [13, 12], 12));
  expect([tight.automaticShrinkage, remediesOf(tight)]).toEqual([true, [{ shrinkage: 0 }]]);
  const wideRows = gaussianRows(11, [6, 6], 12);
  const wide = await analyze(wideRows);
  expect([wide.automaticShrinkage, remediesOf(wide), wide.wilksLambda]).toEqual([true, [], null]);
  expect((await refusalOf(analyze(wideRows, { shrinkage: 0 }))).message).toMatch(/no fit without shrinkage/);
});

test('1,000 classes are analyzed and 1,001 refused', async () => {
  const rowsOf = (classes) => gaussianRows(12, Array(classes).fill(3), 2, 30);
  expect((await analyze(rowsOf(1000), { label: 'class' })).classes).toHaveLength(1000);
  expect((await refusalOf(analyze(rowsOf(1001), { label: 'class' }))).message).toMatch(/1,000/);
});

test('QDA does not warn of singular classes for columns that it left out', async () => {
  const rows = gaussianRows(9, [12, 12], 2, 5).map(([x, y, label]) => [x, y, ...Array(10).fill(1.5), label]);
  const result = await analyze(rows, { method: 'qda' });
  expect([result.features, result.validation.errors]).toEqual([['x1', 'x2'], 0]);
  expect(messagesOf(result)).not.toMatch(/count as errors/);
  const fewest = await analyze(gaussianRows(9, [3, 12], 2, 5), { method: 'qda' });
  expect(messagesOf(fewest)).toMatch(/"c0" became singular.*count as errors/);
});

test('stepwise selection among 7,328 features needs no features x features matrix', async () => {
  const { validation, features } = await analyze(gaussianRows(10, [30, 30], 7328, 0.1), { stepwise: true });
  expect([validation.rows, features.length < 30]).toEqual([60, true]);
});
