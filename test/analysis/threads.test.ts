import { once } from 'node:events';
import { readFileSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { OpenAnalysis } from '../../src/runtime/remote';
import {
  analyze,
  csvOf,
  fileInput,
  gaussianRows,
  near,
  normals,
  refusalOf,
  sample,
  scratchFolder,
  textInput,
} from '../support/data';

const scratch = scratchFolder();
const workerScript = path.resolve('dist/worker.js');

/** An analysis whose helpers have loaded, so that they take part in the first job. */
async function withThreads(threads, use, settings = {}) {
  const analysis = new Analysis({ workerScript, threads, ...settings });
  const { pool } = analysis.context;
  try {
    pool.start();
    await Promise.all([...pool.helpers.keys()].map((helper) => once(helper, 'message')));
    return await use(analysis, pool);
  } finally {
    analysis.dispose();
  }
}

/** Runs on two threads, and checks that the second one did at least `least` items. */
const helped = (least, data, options) =>
  withThreads(2, async (analysis, pool) => {
    const result = await analyze(data, options, analysis);
    expect(pool.helped).toBeGreaterThanOrEqual(least);
    return result;
  });

test('another rule decides on kept distances with the pool, and equals a fresh run on one thread', async () => {
  const file = fileInput(
    scratch(
      'classes.csv',
      csvOf(gaussianRows(5, Array(30).fill(2400), 2).map((row) => row.map((cell) => cell.toFixed?.(3) ?? cell))),
    ),
  );
  const options = { priors: 'equal', costs: [{ actual: 'c1', predicted: 'c0', cost: 5 }] };
  await withThreads(2, async (analysis, pool) => {
    await analyze(file, {}, analysis);
    expect(pool.helped).toBe(0);
    expect(await analyze(file, options, analysis)).toEqual(await analyze(file, options));
    expect(pool.helped).toBeGreaterThan(0);
  });
});

describe('a file large enough for the pool', () => {
  const [ROWS, FEATURES] = [230_000, 40];
  const normal = normals(1);
  const endings = Array.from({ length: 4999 }, () =>
    Array.from({ length: FEATURES - 1 }, () => Math.round(3 * normal())).join(),
  );
  // Most of each record is a quoted note with line breaks, among them lines that look like data, so chunk bounds fall inside.
  const note = `"see\n${Array(FEATURES).fill(1).join()},x,c0\n${'""'.repeat(10)}\nend"`;
  const lines = Array.from(
    { length: ROWS },
    (_, row) =>
      `${row === 200_000 ? 'oops' : ((row % 3) + normal()).toFixed(2)},${endings[row % 4999]},${note},c${row % 3}`,
  );
  const text = `${Array.from({ length: FEATURES }, (_, index) => `x${index}`).join()},note,class\n${lines.join('\n')}\n`;
  const file = fileInput(scratch('large.csv', text));

  test('gives the very same Result and rows on any number of threads', async () => {
    const run = async (analysis, pool) => {
      const result = await analyze(file, { shrinkage: 'auto', folds: 3 }, analysis);
      await analysis.histogram(0);
      const before = pool.helped;
      await analysis.writeRows(scratch('rows.csv'));
      return { result, rows: readFileSync(scratch('rows.csv')), helped: [before > 0, pool.helped > before] };
    };
    const [alone, pooled] = [await withThreads(1, run), await withThreads(3, run)];
    expect([alone.helped, pooled.helped]).toEqual([
      [false, false],
      [true, true],
    ]);
    expect(JSON.stringify(pooled.result) === JSON.stringify(alone.result)).toBe(true);
    expect(pooled.rows.equals(alone.rows)).toBe(true);
    expect(pooled.result.rowsUsed).toBe(ROWS - 1);
    expect(pooled.result.reading.problems).toMatchObject([{ place: { line: 2 + 4 * 200_000 } }]);
    expect(pooled.result.points.cases.filter((each) => ((each.line - 2) / 4) % 3 !== each.class)).toEqual([]);
    const unsplit = await analyze(textInput(text), { shrinkage: 'auto', validation: 'none' });
    expect(pooled.result.eigenvalues).toEqual(near(unsplit.eigenvalues, 11));
  });

  test('gives a page of its first rows without reading on, and then other pages', () => {
    const fractions = [];
    const run = async (analysis) => {
      await analyze(file, { validation: 'none' }, analysis);
      fractions.length = 0;
      const page = await analysis.cases({ filter: {}, offset: 3, limit: 2 });
      expect([page.total, page.cases.map(({ line }) => line), Math.max(...fractions)]).toEqual([ROWS - 1, [14, 18], 0]);
      expect((await analysis.cases({ filter: { class: 0 }, offset: 0, limit: 1 })).total).toBe(Math.ceil(ROWS / 3));
    };
    return withThreads(2, run, { watch: (_stage, fraction) => fractions.push(fraction) });
  });

  test('gives the same answer when a pool thread dies in mid-pass', async () => {
    let pool, ended;
    const watch = (stage, fraction) =>
      stage === 'Reading' && fraction > 0.3 && fraction < 0.4 && (ended ??= [...pool.helpers.keys()][0].terminate());
    const run = (analysis) => ((pool = analysis.context.pool), analyze(file, { validation: 'none' }, analysis));
    const [{ rowsUsed }, exits] = [await withThreads(2, run, { watch }), await ended];
    expect([rowsUsed, exits]).toEqual([ROWS - 1, 1]);
  });

  test.each([
    ['changes', (name) => utimesSync(name, 1, 1), /changed/],
    ['vanishes', (name) => rmSync(name), /no longer|deleted|does not exist|removed/],
  ])('is refused if it %s between the passes', async (_name, disturb, message) => {
    const copy = fileInput(scratch('copy.csv', text));
    const watch = (stage) => stage === 'Fitting' && disturb(copy.path);
    expect((await refusalOf(withThreads(2, (analysis) => analyze(copy, {}, analysis), { watch }))).message).toMatch(
      message,
    );
  });
});

test('folds of wide data give the very same Result on the pool', async () => {
  const rows = gaussianRows(2, [30, 30], 2000, 0.05).map((row) => row.map((cell) => cell.toFixed?.(2) ?? cell));
  const pooled = await helped(2, rows, { folds: 6 });
  expect(JSON.stringify(pooled) === JSON.stringify(await analyze(rows, { folds: 6 }))).toBe(true);
});

test('a permutation test gives the very same Result on the pool', async () => {
  const [rows, options] = [gaussianRows(3, [600, 600], 5, 0.02), { permutations: 100, folds: 2 }];
  const pooled = await helped(2, rows, options);
  expect(pooled.permutation).toEqual((await analyze(rows, options)).permutation);
});

test('a fault on a helper is not swallowed', () =>
  withThreads(2, async (_analysis, pool) => {
    const local = async function* () {};
    const consume = async () => {
      for await (const outputs of pool.map('no such job', null, [0, 1, 2, 3], local)) void outputs;
    };
    await expect(consume()).rejects.toThrow(/There is no job/);
  }));

test('a small file starts no pool', async () => {
  const analysis = new Analysis({ workerScript, threads: 2 });
  await analyze(sample('wine.csv'), { compare: true }, analysis);
  expect(analysis.context.pool.helpers.size).toBe(0);
});

describe('an analysis on its own thread', () => {
  const script = scratch('thread.cjs');
  const contents = `
    import { serve } from './src/analysis/serve';
    serve((analysis) => ({
      run: (request) => analysis.run(request),
      histogram: (axis) => analysis.histogram(axis),
      modelFile: () => analysis.modelFile(),
      hang() { for (;;); },
      exhaust: () => new ArrayBuffer(2 ** 50),
      die: () => process.exit(1),
    }));`;
  buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    loader: { '.wasm': 'binary' },
    outfile: script,
  });
  const iris = (options = {}) => [{ files: [sample('iris.csv')], options }];

  async function opened(use) {
    const open = new OpenAnalysis(script);
    try {
      await open.call('run', iris());
      await use(open);
      expect((await open.call('histogram', [0])).classes[0].mean).toEqual(near(-7.6076, 4));
    } finally {
      open.dispose();
    }
  }

  test('passes on a refusal with its setup', () =>
    opened(async (open) => {
      const { message, setup } = await refusalOf(open.call('run', iris({ classes: ['setosa'] })));
      expect([message, setup.classNames.length]).toEqual([expect.stringMatching(/one class/), 3]);
    }));

  test('reports progress, and still speaks of the last Result after a cancel', () =>
    opened(async (open) => {
      const controller = new AbortController();
      const options = { signal: controller.signal, onProgress: () => controller.abort() };
      await expect(
        open.call('run', iris({ ignore: ['petal_width'], permutations: 100_000 }), options),
      ).rejects.toMatchObject({ name: 'AbortError' });
    }));

  /** Cancels a call that never checks for that, and waits until its thread has ended. */
  async function cancelHanging(open) {
    const exited = once(open.thread.worker, 'exit');
    await expect(open.call('hang', [], { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
    await exited;
  }

  test('ends the thread of a call that never checks for a cancel, and recovers', () => opened(cancelHanging));

  test('gives no model of a file that changed while its thread was replaced', async () => {
    const file = fileInput(scratch('edited.csv', csvOf(gaussianRows(4, [20, 20], 2))));
    const open = new OpenAnalysis(script);
    try {
      await open.call('run', [{ files: [file], options: {} }]);
      await cancelHanging(open);
      scratch('edited.csv', csvOf(gaussianRows(5, [25, 25], 2, 4)));
      for (let attempt = 0; attempt < 2; attempt++)
        expect((await refusalOf(open.call('modelFile', []))).message).toMatch(/changed after this result/);
      const { eigenvalues } = await open.call('run', [{ files: [file], options: {} }]);
      expect(JSON.parse(await open.call('modelFile', [])).axes.eigenvalues).toEqual(eigenvalues);
    } finally {
      open.dispose();
    }
  });

  test('says so when memory runs out', () =>
    opened(async (open) => expect((await refusalOf(open.call('exhaust', []))).message).toMatch(/not enough memory/)));

  test('recovers from the death of its thread', () =>
    opened(async (open) =>
      expect((await refusalOf(open.call('die', []))).message).toMatch(/stopped before it finished/),
    ));
});
