import { expect, test } from 'vitest';
import { analyze, csvOf, normals } from '../support/data';

const seeds = (count) => Array.from({ length: count }, (_, at) => at + 1);
const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

/** Two equal classes that do not differ. Each of the `specimens` is measured `times` times. */
function noise(seed, specimens, width, times = 1) {
  const normal = normals(seed);
  const rows = seeds(specimens).flatMap((specimen) => {
    const own = seeds(width).map(normal);
    return seeds(times).map(() => [
      ...own.map((value) => Math.exp((value + 0.1 * normal()) / 4).toFixed(5)),
      ...(times > 1 ? [`s${specimen}`] : []),
      specimen % 2 ? 'a' : 'b',
    ]);
  });
  return csvOf(rows, [...seeds(width).map((at) => `x${at}`), ...(times > 1 ? ['specimen'] : []), 'class']);
}

async function validations(count, table, options) {
  const found = [];
  for (const seed of seeds(count)) found.push((await analyze(table(seed), { label: 'class', ...options })).validation);
  return found;
}

test.each([
  ['plain', 100, (seed) => noise(seed, 60, 4), {}],
  ['wide', 40, (seed) => noise(seed, 24, 60), {}],
  ['replicated', 100, (seed) => noise(seed, 20, 12, 3), {}],
  ['selected', 40, (seed) => noise(seed, 40, 40), { stepwise: true, fToEnter: 2 }],
])('on %s noise the default interval covers chance, and seldom lies above it', async (_, count, table, options) => {
  const found = await validations(count, table, options);
  const covering = mean(found.map(({ interval: [low, high] }) => Number(low <= 0.5 && 0.5 <= high)));
  const flattering = mean(found.map(({ interval: [low] }) => Number(low > 0.5)));
  expect(covering).toBeGreaterThanOrEqual(0.875);
  expect(flattering).toBeLessThanOrEqual(0.075);
});

/** Blanks about a tenth of the numbers, so that few rows are complete. */
const withMissing = (table) => table.replace(/\d\.\d{4}7/g, '');

test.each([
  ['the top features', { top: 3 }],
  ['components of the top features', { transforms: ['log'], top: 10, pca: 2 }],
  ['stepwise selection after transforms', { transforms: ['snv', 'derivative'], stepwise: true, fToEnter: 2 }],
  ['a robust fit of the top features', { transforms: ['clr'], top: 2, robust: true }],
  ['tuning', { tune: true }],
  ['tuned RDA of the top features', { method: 'rda', top: 4 }],
  ['filled-in values and the top features', { incomplete: 'fill', top: 3 }, withMissing],
])('%s cannot beat chance on noise', async (_, options, spoil = (table) => table) => {
  const found = await validations(10, (seed) => spoil(noise(seed, 30, 60)), { folds: 5, ...options });
  // The mean's standard error is about 0.035. Choosing the features with all rows in view gives 0.7 or more.
  expect(mean(found.map(({ accuracy }) => accuracy))).toBeLessThan(0.6);
});

test('95% bootstrap intervals cover the true weights and structure coefficients', async () => {
  // With unit variances, a correlation of 0.5 between the first two features, and means that differ by d:
  // the weights are inv(C) d / D, and the structure coefficients d / D, where D² = d' inv(C) d = 1.5 · 1.5 + 0.5 · 0.5.
  const difference = [1.5, 0.75, 0.5];
  const truth = { standardized: [1.5, 0, 0.5], structure: difference };
  const covered = { standardized: [], structure: [] };
  for (const seed of seeds(40)) {
    const normal = normals(seed);
    const rows = seeds(100).map((row) => {
      const [first, second, third] = seeds(3).map(normal);
      const values = [first, 0.5 * first + Math.sqrt(0.75) * second, third];
      return [...values.map((value, at) => value + (row % 2) * difference[at]), row % 2 ? 'b' : 'a'];
    });
    const { stability } = await analyze(rows, { bootstrap: 150, validation: 'none', seed });
    for (const [name, values] of Object.entries(truth)) {
      stability[name][0].forEach(([low, high], at) => {
        const value = values[at] / Math.sqrt(2.5);
        covered[name].push(Number(low <= value && value <= high));
      });
    }
  }
  for (const hits of Object.values(covered)) {
    expect(mean(hits)).toBeGreaterThan(0.87);
    expect(mean(hits)).toBeLessThan(0.995);
  }
});
