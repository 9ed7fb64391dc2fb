import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { headline } from '../../src/report/headline';
import { methodsParagraph } from '../../src/report/paragraph';
import { analyze, gaussianRows, sample } from '../support/data';

const iris = sample('iris.csv');
const rare = gaussianRows(1, [360, 40], 2, 1.5);

test('the headline gives the subject, the validated accuracy, its interval and the baseline', async () => {
  expect(headline(await analyze(iris, { method: 'qda' }))).toEqual({
    subject: '"species" from 4 features, 150 rows',
    figure: '97.3%',
    measure: 'validated accuracy',
    validated: true,
    meter: { value: expect.closeTo(146 / 150), baseline: expect.closeTo(1 / 3), label: 'baseline 33.3%' },
    accuracy:
      'Accuracy under leave-one-out validation is 97.3% (4 errors in 150 rows; 95% interval 93.3% to 99.0%). ' +
      'Always naming the largest class gives 33.3%.',
    conditions: '',
    importance: '"petal_length", "petal_width" and "sepal_length" matter most.',
    leading: [2, 3, 0, 1],
  });
});

test('with validation off, the headline says so first, unless a test file stands in', async () => {
  const options = { validation: 'none' };
  const { validated, accuracy } = headline(await analyze(iris, options));
  expect([validated, accuracy]).toEqual([false, expect.stringMatching(/^Validation is off/)]);
  const tested = headline(await new Analysis().run({ files: [iris], test: iris, options }));
  expect(tested.accuracy).toMatch(/^Accuracy on the test file iris\.csv .* Validation is off\.$/);
});

test('an accuracy that only reflects a large class is not passed off as skill', async () => {
  const { figure, measure, accuracy, leading } = headline(await analyze(gaussianRows(1, [190, 10], 2, 0)));
  expect([figure, measure, leading]).toEqual(['50.0%', 'validated balanced accuracy', []]);
  expect(accuracy).toMatch(/gives 50\.0%, so the model is not clearly better\. Plain accuracy is 95\.0%/);
  expect(accuracy).toContain('finds 0 of 10 rows');
});

test('under costs, the model is set against the cheapest constant rule', async () => {
  const result = await analyze(rare, { costs: [{ actual: 'c1', predicted: 'c0', cost: 20 }], compare: true });
  const { figure, measure, accuracy, conditions } = headline(result);
  expect(result.validation.accuracy).toBeLessThan(result.validation.baseline);
  expect([figure, measure]).toEqual([result.validation.cost.toPrecision(3), 'validated cost per row']);
  expect(accuracy).toContain('always naming "c1", costs 0.900.');
  for (const text of [conditions, methodsParagraph(result)]) expect(text).toContain('20 for "c1" predicted as "c0"');
  expect(conditions).toContain('Compared by cost per row');
});

test.each([
  [{ priors: 'equal' }, 'balanced accuracy', 'Priors are equal.'],
  [
    { priors: ['c0', 'c1'].map((name, at) => ({ class: name, prior: 1 + 2 * at })) },
    'prior-weighted accuracy',
    '0.25 for "c0" and 0.75 for "c1"',
  ],
  [{ threshold: -1 }, 'balanced accuracy', '"c1" is predicted above posterior log-odds of -1 (a probability of 26.9%)'],
])('the rule %j is named, and leads with %s', async (options, measure, condition) => {
  expect(headline(await analyze(gaussianRows(1, [60, 30], 2), options))).toMatchObject({
    measure: `validated ${measure}`,
    conditions: expect.stringContaining(condition),
  });
});

test.each([{}, { validation: 'none' }])(
  'wide noise singles out no feature, and quotes no axis: %j',
  async (options) => {
    const result = await analyze(gaussianRows(3, [15, 15], 100, 0), options);
    expect(headline(result)).toMatchObject({ leading: [], importance: expect.stringMatching(/^No feature/) });
    expect(methodsParagraph(result)).not.toMatch(/canonical correlation|eigenvalue|structure|largest F\.$/);
  },
);

test('the figures by row and by blocks stand beside the validated one', async () => {
  const result = await analyze(iris);
  const other = (confusion) => ({ ...result.validation, confusion });
  const validationByRow = other([
    [50, 0, 0],
    [0, 50, 0],
    [0, 0, 50],
  ]);
  const validationByBlocks = other([
    [20, 15, 15],
    [15, 20, 15],
    [20, 20, 10],
  ]);
  const beside = { ...result, validationByRow, validationByBlocks };
  for (const text of [headline(beside).accuracy, methodsParagraph(beside)])
    expect(text).toMatch(/98\.0%.*singly.*100\.0%.*contiguous blocks.*33\.3%/);
  expect(headline(beside).leading).toEqual([]);
});

test('the paragraph accounts for every row, and the answer says what became of incomplete ones', async () => {
  const rows = [...gaussianRows(1, [20, 20], 2), ['', 1, 'c0'], [1, '', 'c1'], [2, '', 'c1'], [0, 0, '']];
  const [dropped, filled] = [await analyze(rows), await analyze(rows, { incomplete: 'fill' })];
  expect(methodsParagraph(dropped)).toMatch(
    /from 40 observations\. Of 44 rows in all, 1 had no class and 3 were left out \(/,
  );
  expect(headline(dropped).conditions).toMatch(/^The fit leaves out 3 labelled rows.* in 3 rows\.$/);
  expect(headline(filled).conditions).toBe('Missing values in 3 rows were filled in for the fit.');
  expect(methodsParagraph(filled)).toContain('with filling redone in each fold');
});

test('the paragraph states merges, preparation and a robust fit', async () => {
  const options = {
    merge: [{ from: 'setosa', to: 'versicolor' }],
    transforms: ['log'],
    top: 2,
    robust: true,
    folds: 2,
  };
  expect(methodsParagraph(await analyze(iris, options))).toMatch(
    /"setosa" as "versicolor".*natural logarithm, then the 2 features of largest F.*minimum covariance determinant/,
  );
});

test('the answer says so when tuning ends in another method', async () => {
  const rows = gaussianRows(1, [60, 60], 2, 0).map((row) =>
    row.at(-1) === 'c1' ? [6 * row[0], 6 * row[1], 'c1'] : row,
  );
  const { conditions } = headline(await analyze(rows, { tune: true, folds: 2 }));
  expect(conditions).toContain('RDA in place of LDA, at blend 0.5');
});

test('class summaries claim no accuracy', async () => {
  const result = await analyze('class,count,mean(x),cov(x; x)\nA,3,2,1\nB,3,6,1\n');
  expect(headline(result)).toMatchObject({ figure: '', validated: false });
  expect(headline(result).accuracy).toMatch(/class summaries/);
  expect(methodsParagraph(result)).not.toMatch(/accuracy/i);
});

test("the paragraph reports iris as R's manova and MASS do", async () => {
  const paragraph = methodsParagraph(await analyze(iris));
  expect(paragraph).toContain("Wilks' lambda was 0.0234 (F(8, 288) = 199.1, p < 0.001).");
  expect(paragraph).toContain('eigenvalue of 32.19 and a canonical correlation of 0.985, and carried 99.1%');
  expect(paragraph).toContain('Under leave-one-out validation, accuracy was 98.0% (3 errors in 150 rows');
});

test('the paragraph names what was redone in each fold, and gives no p-value after selection', async () => {
  const paragraph = methodsParagraph(await analyze(iris, { stepwise: true, shrinkage: 'auto', priors: 'equal' }));
  expect(paragraph).toMatch(/by 0\.0544, the Ledoit-Wolf estimate\. Prior probabilities were equal/);
  expect(paragraph).toContain('10-fold validation with seed 1, with shrinkage and selection redone in each fold');
  expect(paragraph).not.toMatch(/p [<=]/);
});

test('the paragraph quotes no p-value that counts replicates as independent', async () => {
  const lines = gaussianRows(1, [6, 6], 2).flatMap(([x, y, label], at) =>
    [0, 1, 2].map((copy) => `${x + copy / 50},${y - copy ** 2 / 50},s${at},${label}`),
  );
  const result = await analyze(['x,y,specimen,class', ...lines].join('\n'), { group: 'specimen', label: 'class' });
  expect(methodsParagraph(result)).toContain('by "specimen" (12 groups)');
  expect(methodsParagraph(result)).not.toMatch(/p [<=]/);
});
