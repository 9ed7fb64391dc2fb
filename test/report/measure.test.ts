import { expect, test } from 'vitest';
import { ACCURACY, balancedAccuracy, scoreOf } from '../../src/report/measure';
import { near } from '../support/data';

test("accuracy has the interval of R's prop.test(147, 150, correct = FALSE)", () => {
  const confusion = [
    [50, 0, 0],
    [0, 48, 2],
    [0, 1, 49],
  ];
  expect(scoreOf(ACCURACY, { confusion }).interval).toEqual(near([0.9428533, 0.9931752]));
});

test('a cost is the mean over the rows, and its baseline the cheapest single answer', () => {
  const measure = {
    weights: null,
    costs: [
      [0, 1],
      [5, 0],
    ],
  };
  expect(
    scoreOf(measure, {
      confusion: [
        [70, 20],
        [2, 8],
      ],
    }),
  ).toMatchObject({
    value: expect.closeTo((20 + 2 * 5) / 100),
    baseline: { value: expect.closeTo(0.5), class: 0 },
  });
});

test('groups count as one trial each', () => {
  const grouped = scoreOf(ACCURACY, {
    confusion: [
      [24, 6],
      [6, 24],
    ],
    rows: 60,
    group: { count: 20 },
  });
  expect(grouped.interval).toEqual(
    near(
      scoreOf(ACCURACY, {
        confusion: [
          [8, 2],
          [2, 8],
        ],
      }).interval,
    ),
  );
});

/** The probability of each number of hits, from 0 to `size`. */
function binomial(size, recall) {
  const chances = [(1 - recall) ** size];
  for (let hits = 0; hits < size; hits++)
    chances.push((chances[hits] * (size - hits) * recall) / (hits + 1) / (1 - recall));
  return chances;
}

test.each([
  [100, 0.5, 10, 0.5],
  [100, 0.95, 15, 0.5],
  [100, 0.9, 20, 0.1],
  [40, 0.8, 40, 0.8],
])('with %i rows at a recall of %f and %i at %f, intervals cover about 95%', (large, first, small, second) => {
  const cost = (large * (1 - first) + 8 * small * (1 - second)) / (large + small);
  for (const [measure, truth] of [
    [balancedAccuracy(2), (first + second) / 2],
    [
      {
        weights: null,
        costs: [
          [0, 1],
          [8, 0],
        ],
      },
      cost,
    ],
  ]) {
    let coverage = 0;
    for (const [hits, chance] of binomial(large, first).entries())
      for (const [found, other] of binomial(small, second).entries()) {
        const [low, high] = scoreOf(measure, {
          confusion: [
            [hits, large - hits],
            [small - found, found],
          ],
        }).interval;
        if (low <= truth && truth <= high) coverage += chance * other;
      }
    expect(coverage).toBeGreaterThan(0.92);
  }
});
