import { describe, expect, test } from 'vitest';
import { analyze, near, sample } from '../support/data';

const points = (label, ...values) => values.map((point) => [...point, label]);

describe('the textbook’s two classes of five points', () => {
  const rows = [
    ...points('A', [4, 2], [2, 4], [2, 3], [3, 6], [4, 4]),
    ...points('B', [9, 10], [6, 8], [9, 5], [8, 7], [10, 8]),
  ];

  test('give its eigenvalue, its weights in each form, and its criteria', async () => {
    const { eigenvalues, weights, steps } = await analyze(rows);
    expect(eigenvalues).toEqual(near([7.625415]));
    expect(weights.canonical).toEqual(near([[0.691385, 0.317445]]));
    expect(weights.unitLength).toEqual(near([[0.908786, 0.417263]]));
    expect(weights.fisher).toEqual(near([0.42691, 0.196013]));
    expect(steps.criterion).toEqual(near([7.625415]));
    expect(steps.textbook).toMatchObject({ criterionWithin: near(3.050166), criterionSummed: near(12.200664) });
  });

  test('give inv(C1 + C2)(m2 - m1) under equal pooling, and no p-values', async () => {
    const { weights, tests } = await analyze(rows, { pooling: 'equal' });
    expect(weights.fisher).toEqual(near([1.707641, 0.784053]));
    expect(tests.axes[0].bartlett.p).toBeNull();
  });
});

test('means (0, 3) and (3, 2.5) with covariance [[2, 1], [1, 2]] give w = (13/12, -2/3)', async () => {
  // Three points on these offsets have exactly that sample covariance.
  const offsets = [
    [1, 1],
    [-1, 0],
    [0, -1],
  ].map((offset) => offset.map((value) => value * Math.SQRT2));
  const around = (x, y) => offsets.map(([dx, dy]) => [x + dx, y + dy]);
  const { weights } = await analyze([...points('A', ...around(0, 3)), ...points('B', ...around(3, 2.5))], {
    pooling: 'equal',
  });
  expect(weights.fisher).toEqual(near([1.083333, -0.666667]));
});

describe('iris', () => {
  const iris = (options?) => analyze(sample('iris.csv'), options);

  test('has the axes, tests and errors of MASS', async () => {
    const result = await iris();
    expect(result.eigenvalues).toEqual(near([32.191929, 0.285391]));
    expect(result.weights.canonical[0]).toEqual(near([-0.829378, -1.534473, 2.201212, 2.81046]));
    expect(result.weights.constants[0]).toEqual(near(-2.105106));
    expect(result.wilksLambda).toEqual(near(0.02343863, 8));
    expect(result.tests.boxM.m).toEqual(near(146.663, 3));
    expect(result.tests.distances.map(({ squared }) => squared)).toEqual(near([89.86419, 179.38471, 17.20107], 4));
    expect([result.training.errors, result.validation.errors, result.validation.method]).toEqual([3, 3, 'loo']);
  });

  test('has the known errors under the other methods', async () => {
    const { training, validation } = await iris({ method: 'qda' });
    expect([training.errors, validation.errors]).toEqual([3, 4]);
    expect((await iris({ method: 'class-dependent' })).training.errors).toBe(5);
  });

  test('has the known shrinkage and order of selection', async () => {
    expect((await iris({ shrinkage: 'auto' })).shrinkage).toEqual(near(0.0543666, 7));
    const { selection } = await iris({ stepwise: true });
    expect(selection.steps.map(({ feature }) => feature)).toEqual([
      'petal_length',
      'sepal_width',
      'petal_width',
      'sepal_length',
    ]);
  });
});

test('wine has the known eigenvalues, errors and shrinkage', async () => {
  const wine = (options?) => analyze(sample('wine.csv'), options);
  const { eigenvalues, training, validation } = await wine();
  expect(eigenvalues).toEqual(near([9.081739, 4.128469]));
  expect([training.errors, validation.errors]).toEqual([0, 2]);
  expect((await wine({ method: 'class-dependent' })).training.errors).toBe(0);
  expect((await wine({ shrinkage: 'auto' })).shrinkage).toEqual(near(0.2191644, 7));
});
