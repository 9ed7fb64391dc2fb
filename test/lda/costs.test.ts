import fc from 'fast-check';
import { expect, test } from 'vitest';
import { prepareCosts } from '../../src/contract/costs';

const CLASSES = 5;
const each = (arbitrary) => fc.array(arbitrary, { minLength: CLASSES, maxLength: CLASSES });

test('the cheapest class has the least expected cost, however small that is', () => {
  const cost = fc.constantFrom(1, 1, 1, 0, 0, 0.5, 7, 1e6);
  const few = fc.array(fc.tuple(fc.nat(CLASSES - 1), fc.nat(CLASSES - 1), cost), { maxLength: 3 }).map((changes) => {
    const usual = Array.from({ length: CLASSES }, (_, actual) => Array(CLASSES).fill(1).with(actual, 0));
    for (const [actual, predicted, changed] of changes) usual[actual][predicted] = changed;
    return usual;
  });
  const costs = fc.oneof(few, each(each(cost)));
  const logs = each(fc.oneof(fc.nat(3), fc.nat(200)));
  const property = fc.property(costs, logs, (matrix, below) => {
    const odds = below.map((log) => Math.exp(-log));
    const posteriors = odds.map((own) => own / odds.reduce((total, other) => total + other));
    const expected = matrix.map((_, at) =>
      posteriors.reduce((total, share, actual) => total + share * matrix[actual][at], 0),
    );
    const best = Int32Array.of(below.indexOf(Math.min(...below)));
    const [found] = prepareCosts(matrix, 1e-9).cheapest(Float64Array.from(posteriors), best);
    expect(expected[found]).toBeLessThanOrEqual(Math.min(...expected) * (1 + 1e-8));
    expect(expected.indexOf(expected[found])).toBe(found);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
