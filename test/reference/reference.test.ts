import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import cases from './cases.json';
import { differences } from './close';
import fromR from './fixtures/r.json';
import fromSklearn from './fixtures/sklearn.json';

function run({ file, options }, more = {}) {
  return new Analysis().run({ files: [{ name: basename(file), path: file }], options: { ...options, ...more } });
}

/** The verdicts on the labelled rows, in file order, as one list per field. */
function verdicts(result) {
  const rows = result.points.cases.filter((row) => row.class >= 0).sort((a, b) => a.line - b.line);
  const fields = ['predicted', 'posterior', 'distance', 'typicality'];
  return Object.fromEntries(fields.map((field) => [field, rows.map((row) => row[field])]));
}

test.each(Object.entries(cases.statistics))('the weights, tests and steps agree with R: %s', async (name, given) => {
  expect(differences(await run(given), fromR.statistics[name])).toEqual([]);
});

describe.each(Object.entries(cases.classification))('%s', (name, given) => {
  const { result: expected, spaces, training, heldOut } = fromR.classification[name];
  const { logOdds, ...expectedVerdicts } = heldOut;

  test('the model, its errors and every held-out row agree with refits in R and with scikit-learn', async () => {
    const result = await run(given, { validation: 'loo' });
    expect(differences(result, expected)).toEqual([]);
    expect(differences(verdicts(result), expectedVerdicts)).toEqual([]);
    expect(differences(result.classSpaces, spaces)).toEqual([]);
    expect(differences(result, fromSklearn.classification[name])).toEqual([]);
    if (logOdds) {
      const { thresholds, truePositives, falsePositives } = result.twoClasses.curve;
      const reaching = thresholds.map((threshold) => logOdds.filter((value) => value >= threshold - 1e-8).length);
      expect(truePositives.map((count, at) => count + falsePositives[at])).toEqual(reaching);
    }
  });

  test('every training row agrees with R', async () => {
    expect(differences(verdicts(await run(given, { validation: 'none' })), training)).toEqual([]);
  });
});
