import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { Refusal } from '../../src/contract/notice';
import { parseModelFile } from '../../src/model/model-file';
import { reportText } from '../../src/report/text';
import { allFinite, analyze, csvOf, normals } from '../support/data';

const COLUMNS = {
  noise: ({ normal }) => normal(),
  signal: ({ normal, label }) => label + normal(),
  farApart: ({ normal, label }) => 1e9 * label + normal(),
  constant: () => 2.5,
  restating: ({ label }) => label / 3,
  copy: ({ before }) => 2 * (before.at(-1) ?? 1),
  coin: ({ normal }) => (normal() > 0 ? 1.5 : 0),
  spike: ({ row }) => (row === 1 ? 3.5 : 0),
  flatInOne: ({ normal, label }) => (label === 0 ? 1 : normal()),
  huge: ({ normal }) => 1e130 * normal(),
  tiny: ({ normal }) => 1e-130 * normal(),
  patchy: ({ normal }) => (normal() > 0.8 ? '' : normal()),
  wildUnknown: ({ normal, label }) => (label < 0 ? 1e300 : normal()),
};

const tables = fc
  .record({
    seed: fc.nat(1e6),
    sizes: fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 2, maxLength: 4 }),
    kinds: fc.array(fc.constantFrom(...Object.keys(COLUMNS)), { minLength: 1, maxLength: 14 }),
  })
  .map(({ seed, sizes, kinds }) => {
    const normal = normals(seed);
    const labels = [...sizes.flatMap((size, label) => Array(size).fill(label)), -1];
    const rows = labels.map((label, row) => {
      const before = [];
      for (const kind of kinds) before.push(COLUMNS[kind]({ normal, label, row, before }));
      return [...before, `g${row >> 1}`, label < 0 ? '?' : `c${label}`];
    });
    const names = kinds.map((kind, index) => `${kind}${index}`);
    return { text: csvOf(rows, [...names, 'batch', 'class']), features: names };
  });

const rarely = (...values) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: fc.constantFrom(...values) });

const choices = fc.record(
  {
    method: fc.constantFrom('lda', 'qda', 'rda', 'class-dependent'),
    shrinkage: fc.constantFrom(0, 'auto', 1e-6, 0.3, 1),
    pooling: fc.constant('equal'),
    stepwise: fc.boolean(),
    fToEnter: fc.constant(0),
    axes: fc.constant(1),
    priors: fc.constant('equal'),
    costs: fc.constant([{ actual: 'c0', predicted: 'c1', cost: 4 }]),
    validation: fc.constantFrom('loo', 'kfold', 'blocks', 'none'),
    group: fc.constant('batch'),
    compare: rarely(true),
    transforms: rarely(['log'], ['clr'], ['snv'], ['derivative', 'snv']),
    window: fc.constant(3),
    top: rarely(1, 3),
    pca: rarely(1, 4),
    robust: rarely(true),
    tune: rarely(true, false),
    blend: fc.constant(0.5),
    incomplete: fc.constant('fill'),
    repeats: rarely(2),
    bootstrap: rarely(3),
    scores: rarely('held-out'),
    permutations: fc.constantFrom(0, 2),
  },
  { requiredKeys: [] },
);

test('any options on any degenerate table end in a refusal, or in finite numbers and a model that opens', async () => {
  let results = 0;
  const runs = Number(process.env.FUZZ_RUNS ?? 120);
  const property = fc.asyncProperty(tables, choices, async ({ text, features }, options) => {
    const analysis = new Analysis();
    const result = await analyze(text, { ...options, label: 'class', features }, analysis).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!result) return;
    results++;
    expect(Object.keys(result).filter((key) => !allFinite(result[key]))).toEqual([]);
    expect(reportText(result)).not.toMatch(/NaN|Infinity|undefined/);
    expect(parseModelFile('model', await analysis.modelFile()).classes).toHaveLength(result.classes.length);
  });
  await fc.assert(property, { seed: 4, numRuns: runs });
  expect(results).toBeGreaterThan(runs / 3);
});
