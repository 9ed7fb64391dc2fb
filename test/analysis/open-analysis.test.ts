import { appendFileSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import {
  analyze,
  csvOf,
  fileInput,
  gaussianRows,
  near,
  refusalOf,
  sample,
  scratchFolder,
  textInput,
} from '../support/data';

const scratch = scratchFolder();

/** An analysis, and a function that gives the stages it has been through since that was last called. */
function watched() {
  const stages = new Set();
  const analysis = new Analysis({ watch: (stage) => stages.add(stage) });
  const takeStages = () => {
    const seen = [...stages];
    stages.clear();
    return seen;
  };
  return { analysis, takeStages };
}

describe('a rerun', () => {
  const rows = gaussianRows(1, [30, 20], 4);

  test('with another decision rule only scores again, and equals a fresh run', async () => {
    const { analysis, takeStages } = watched();
    await analyze(rows, { shrinkage: 'auto' }, analysis);
    expect(takeStages()).toContain('Fitting');
    for (const change of [{ priors: 'equal' }, { threshold: 1.5 }]) {
      const options = { shrinkage: 'auto', ...change };
      expect(await analyze(rows, options, analysis)).toEqual(await analyze(rows, options));
      expect(takeStages()).toEqual(['Scoring']);
    }
  });

  test('with another method reads nothing again, where the class scatters were kept', async () => {
    const { analysis, takeStages } = watched();
    await analyze(rows, {}, analysis);
    takeStages();
    await analyze(rows, { method: 'qda' }, analysis);
    expect(takeStages()).not.toContain('Reading');
  });

  test("with 3 of 120 features gives Box's M and the class covariances", async () => {
    const [many, analysis] = [gaussianRows(2, [150, 150], 120), new Analysis()];
    expect((await analyze(many, {}, analysis)).tests.boxM).toHaveProperty('absent');
    const { tests, steps } = await analyze(many, { features: ['x1', 'x2', 'x3'] }, analysis);
    expect(tests.boxM.chi.df).toBe(6);
    expect(steps.matrices.classCovariances.map((matrix) => matrix.length)).toEqual([3, 3]);
  });

  test('equals a fresh run, after any sequence of options', async () => {
    const tables = [
      rows.with(3, rows[3].with(0, '')),
      gaussianRows(3, [115, 110], 102, 0.1),
      gaussianRows(4, [5, 5, 5], 14),
    ];
    const choices = fc.record(
      {
        features: fc.constantFrom(['x1', 'x2'], ['x2', 'x3', 'x4']),
        ignore: fc.constant(['x1']),
        method: fc.constantFrom('qda', 'class-dependent'),
        shrinkage: fc.constantFrom(0, 'auto', 0.5),
        stepwise: fc.boolean(),
        priors: fc.constant('equal'),
        axes: fc.constant(1),
        folds: fc.constantFrom(2, 3),
        seed: fc.constant(2),
        boxM: fc.boolean(),
        compare: fc.boolean(),
        permutations: fc.constant(1),
        transforms: fc.constant(['snv']),
        top: fc.constant(2),
        repeats: fc.constant(2),
        bootstrap: fc.constant(2),
        scores: fc.constantFrom('training', 'held-out'),
      },
      { requiredKeys: [] },
    );
    let results = 0;
    const outcomeOf = (run) =>
      run.then((result) => (results++, result)).catch((error) => error.refused ?? Promise.reject(error));
    const changes = fc.array(fc.tuple(choices, fc.nat(11)), { minLength: 3, maxLength: 5 });
    const property = fc.asyncProperty(fc.constantFrom(...tables), changes, async (table, steps) => {
      const analysis = new Analysis();
      let options = {};
      for (const [choice, kept] of steps) {
        // A user changes a few options at a time, which is when most is reused.
        options = Object.fromEntries([
          ...Object.entries(options).slice(0, kept),
          ...Object.entries(choice).slice(kept % 4, (kept % 4) + 2),
        ]);
        expect(await outcomeOf(analyze(table, options, analysis))).toEqual(await outcomeOf(analyze(table, options)));
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 16 });
    expect(results).toBeGreaterThan(60);
  });

  test('reads a file again once it has changed', async () => {
    const analysis = new Analysis();
    const file = fileInput(scratch('growing.csv', csvOf(rows)));
    await analyze(file, {}, analysis);
    appendFileSync(file.path, `${rows[0].join()}\n`);
    expect((await analyze(file, {}, analysis)).rowsUsed).toBe(51);
  });
});

describe('questions about iris', async () => {
  const analysis = new Analysis();
  const result = await analyze(sample('iris.csv'), {}, analysis);
  const records = parse(readFileSync(sample('iris.csv').path), { from: 2, cast: true });
  const page = (query) => analysis.cases({ filter: {}, offset: 0, limit: 200, ...query });

  test('a plane of two features holds their values and class moments', async () => {
    const { xs, ys, classes } = await analysis.plane({ feature: 1 }, { feature: 0 });
    expect([xs, ys]).toEqual([records.map((row) => row[1]), records.map((row) => row[0])]);
    expect(classes[0]).toEqual({ mean: near([3.428, 5.006]), covariance: near([0.14369, 0.099216, 0.124249]) });
  });

  test('a histogram counts every row, and its class variances pool to one', async () => {
    const { classes } = await analysis.histogram(1);
    expect(classes.map(({ counts }) => counts.reduce((a, b) => a + b))).toEqual([50, 50, 50]);
    expect(classes.reduce((total, { deviation }) => total + deviation ** 2, 0) / 3).toEqual(near(1, 10));
  });

  test('cases are filtered, sorted and paged', async () => {
    // MASS misclassifies rows 71, 84 and 134, each one line further down for the header.
    expect((await page({ filter: { only: 'misclassified' } })).cases.map(({ line }) => line)).toEqual([72, 85, 135]);
    expect((await page({ filter: { class: 1, predicted: 2 } })).total).toBe(2);
    expect((await page({ filter: { within: [{ coordinate: { feature: 2 }, from: 0, to: 2 }] } })).total).toBe(50);
    const byDistance = result.points.cases.toSorted((a, b) => b.distance - a.distance);
    expect(await page({ sort: { by: 'distance', descending: true }, offset: 5, limit: 3 })).toMatchObject({
      total: 150,
      cases: byDistance.slice(5, 8),
    });
  });
});

test('exported rows keep their order, dropped ones too, and users’ text stays text', async () => {
  const analysis = new Analysis();
  const text =
    'id,x,class\na1,1.5,=1+1\na2,2,=1+1\na3,oops,=1+1\na4,2.5,=1+1\na5,5.5,"b,c"\na6,6,"b,c"\na7,6.5,"b,c"\na8,6,?\n';
  await analysis.run({ files: [textInput(text)], options: {} });
  await analysis.writeRows(scratch('rows.csv'));
  const rows = parse(readFileSync(scratch('rows.csv')), { columns: true, bom: true });
  expect(rows.map(({ line }) => +line)).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
  expect(rows[0]).toMatchObject({ id: 'a1', class: "'=1+1", predicted: "'=1+1", LD1: '-5', note: '' });
  expect(rows[2]).toMatchObject({ id: 'a3', predicted: '', note: expect.stringContaining('x') });
  expect(rows[7]).toMatchObject({ class: '', predicted: 'b,c', LD1: '4', typicality: '1' });
});

test('a test file is matched by column name, and one without classes is refused', async () => {
  const rows = gaussianRows(2, [30, 30, 30], 2, 0.7);
  const run = (text) =>
    new Analysis().run({ files: [textInput(csvOf(rows))], test: textInput(text, 'test.csv'), options: {} });
  const { training, test: tested } = await run(
    csvOf(
      [...rows, [0.5, 0.5, 'other']].map((row) => row.toReversed()),
      ['class', 'x2', 'x1'],
    ),
  );
  expect(tested).toMatchObject({ confusion: training.confusion, skipped: 1 });
  expect(
    (
      await refusalOf(
        run(
          csvOf(
            rows.map((row) => row.slice(0, 2)),
            ['x1', 'x2'],
          ),
        ),
      )
    ).message,
  ).toMatch(/no class column "class"/);
});

test('a large table is plotted from a sample with every class in it', async () => {
  const { points, scorePlane, histogram } = await analyze(gaussianRows(3, [30_000, 3, 9000], 2));
  expect(points.total).toBe(39_003);
  expect(points.cases.filter((each) => each.class === each.predicted && !each.atypical).length).toBeLessThanOrEqual(
    10_000,
  );
  expect(points.cases.filter((each) => each.class === 1)).toHaveLength(3);
  expect(scorePlane.xs).toEqual(histogram.scores);
  expect(histogram.classes.map(({ counts }) => counts.reduce((a, b) => a + b))).toEqual([30_000, 3, 9000]);
});
