import { describe, expect, test } from 'vitest';
import cases from './cases.json';
import { differences } from './close';
import fromR from './fixtures/r.json';
import fromSklearn from './fixtures/sklearn.json';
import { run, verdicts } from './run';

test.each(Object.entries(cases.statistics))('the weights, tests and steps agree with R: %s', async (name, given) => {
  expect(differences(await run(given), fromR.statistics[name])).toEqual([]);
});

describe.each(Object.entries(cases.classification))('%s', (name, given) => {
  const { result: expected, spaces, training, heldOut } = fromR.classification[name];
  const { logOdds, ...expectedVerdicts } = heldOut;
  if (given.options.stepwise || given.options.group) {
    // R works these out all the same, though they are invalid after selection, and for replicates of few specimens.
    delete expectedVerdicts.distance;
    expectedVerdicts.typicality = heldOut.predicted.map(() => null);
  }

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

test("calibration raises R's posteriors to one power", async () => {
  const name = 'wide, fixed shrinkage';
  const { calibration, unknowns } = await run(cases.classification[name], { calibrate: true, validation: 'none' });
  const expected = fromR.classification[name].result.unknowns.cases.map(({ posteriors }) => {
    const odds = posteriors.map((posterior) => posterior ** calibration);
    return { posteriors: odds.map((value) => value / odds.reduce((total, each) => total + each)) };
  });
  expect(calibration).toBeLessThan(0.9);
  expect(differences(unknowns.cases, expected)).toEqual([]);
});
