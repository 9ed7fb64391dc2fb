import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { headline } from '../../src/report/headline';
import { methodsParagraph } from '../../src/report/paragraph';
import { analyze, gaussianRows, sample } from '../support/data';

const iris = sample('iris.csv');

test('the headline gives the validated accuracy, its interval and the baseline', async () => {
  expect(headline(await analyze(iris, { method: 'qda' }))).toEqual({
    figure: '97.3%',
    validated: true,
    accuracy:
      'Accuracy under leave-one-out validation is 97.3% (4 errors in 150 rows; 95% interval 93.3% to 99.0%). ' +
      'Always naming the largest class gives 33.3%.',
    importance: 'Of 4 features, "petal_length", "petal_width" and "sepal_length" matter most.',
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
  const { accuracy } = headline(await analyze(gaussianRows(1, [190, 10], 2, 0)));
  expect(accuracy).toMatch(/gives 95\.0%, so the accuracy is not clearly better.*recall is 50\.0%/);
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
