import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { requestOf, subjectOf } from '../../src/cli/inputs';
import { Refusal } from '../../src/contract/notice';
import { parseSavedAnalysis, savedAnalysisText } from '../../src/model/saved-analysis';
import { fileInput } from '../support/data';

const FIXTURES = 'test/model/fixtures';

test('a saved analysis of format version 1 still opens, and runs as MASS does', async () => {
  const saved = parseSavedAnalysis('iris', readFileSync(join(FIXTURES, 'iris-v1.lda.json'), 'utf8'));
  const beside = (file) => fileInput(join(FIXTURES, file));
  const request = { files: saved.files.map(beside), test: beside(saved.test), options: saved.options };
  const { method, validation, test: tested } = await new Analysis().run(request);
  expect([method, validation.errors, tested.errors]).toEqual(['qda', 4, 3]);
});

test('a saved analysis of format version 2 opens with its labels file, and a blend of 0 errs as QDA does', async () => {
  const options = { validation: 'loo' };
  const subject = await subjectOf({ positionals: [join(FIXTURES, 'iris-v2.lda.json')], options, flags: {} });
  const { method, validation } = await new Analysis().run((await requestOf(subject)).request);
  expect([method, validation.errors]).toEqual(['rda', 4]);
});

test('what is saved comes back, whatever the names', () => {
  const options = { label: '__proto__', ignore: ['a"\n', '[1,\n2]'], merge: [{ from: '\\', to: '猫' }], costs: [] };
  for (const saved of [
    { files: ['../a b.csv'], options: {} },
    { files: ['a', 'b'], test: 'c', options },
  ]) {
    expect(parseSavedAnalysis('a.lda.json', savedAnalysisText(saved))).toEqual(saved);
  }
});

test.each([
  [{ options: { lable: 'x' } }, /a\.lda\.json is damaged at "options".*"lable"/],
  [{ options: { method: 'svm' } }, /"options\.method".*"lda"/],
  [{ options: { folds: 1 } }, /"options\.folds".*2/],
  [{ files: [] }, /"files"/],
  [{ version: 3 }, /newer version/],
  [{ format: 'lda-workbench-model' }, /not a saved analysis/],
])('%j is refused, and the fault is named', (change, message) => {
  const text = JSON.stringify({ format: 'lda-workbench-analysis', version: 1, files: ['a.csv'], ...change });
  expect(() => parseSavedAnalysis('a.lda.json', text)).toThrow(Refusal);
  expect(() => parseSavedAnalysis('a.lda.json', text)).toThrow(message);
});
