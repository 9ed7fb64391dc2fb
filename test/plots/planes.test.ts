import { expect, test } from 'vitest';
import { decisionOn } from '../../src/plots/decision';
import { boundsOf } from '../../src/plots/frame';
import { ellipse } from '../../src/plots/scatter';
import { confusionAt } from '../../src/plots/threshold';
import { analyze, gaussianRows, near, sample } from '../support/data';

test("a 95% ellipse lies at the squared distance that R's qchisq(0.95, 2) gives", () => {
  // The inverse of [[2, 1], [1, 2]] is [[2, -1], [-1, 2]] / 3.
  const distances = ellipse({ mean: [0, 3], covariance: [2, 1, 2] }, 0.95).map(
    ([x, y]) => (2 * x * x - 2 * x * (y - 3) + 2 * (y - 3) ** 2) / 3,
  );
  expect([Math.min(...distances), Math.max(...distances)]).toEqual(near([5.991465, 5.991465]));
});

test.each([
  ['scorePlane', [40, 60, 50], 5, { priors: 'equal' }],
  ['scorePlane', [40, 60, 50], 5, { costs: [{ actual: 'c0', predicted: 'c1', cost: 6 }] }],
  ['featurePlane', [40, 60, 50], 2, { method: 'qda' }],
  ['featurePlane', [40, 60], 2, { threshold: -1 }],
])('the regions of the %s hold the rows that are predicted so (%j, %i, %j)', async (name, sizes, features, options) => {
  const result = await analyze(gaussianRows(4, sizes, features, 0.6), { ...options, validation: 'none' });
  const plane = result[name];
  const { decide, slice } = decisionOn(result, plane);
  expect(slice).toBe(false);
  expect(plane.xs.map((x, at) => decide(x, plane.ys[at]))).toEqual(result.points.cases.map((row) => row.predicted));
});

test('regions on two of more axes are called a slice', async () => {
  const result = await analyze(gaussianRows(5, [20, 20, 20, 20], 5));
  expect(decisionOn(result, result.scorePlane).slice).toBe(true);
});

test('a dragged threshold foresees the confusion matrix of a run with it', async () => {
  const rows = gaussianRows(6, [30, 90], 3, 0.5);
  const { curve, positive } = (await analyze(rows)).twoClasses;
  expect(confusionAt(curve, positive, -0.7)).toEqual((await analyze(rows, { threshold: -0.7 })).validation.confusion);
});

test('the frame holds every point but one that is far out', async () => {
  const { scorePlane: plane } = await analyze(sample('iris.csv'));
  const { x } = boundsOf({ ...plane, xs: [...plane.xs, 500] });
  expect([x[0] < Math.min(...plane.xs), x[1] > Math.max(...plane.xs), x[1] < 15]).toEqual([true, true, true]);
});
