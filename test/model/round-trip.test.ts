import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { Refusal } from '../../src/contract/notice';
import { modelFileText, parseModelFile } from '../../src/model/model-file';
import { analyze, csvOf, gaussianRows, scratchFolder, textInput } from '../support/data';

const inScratch = scratchFolder();
const rowsOf = (path) => parse(readFileSync(path), { columns: true, bom: true });

/** Skewed rows with a column of negative values and one with zeros. The last 8 are unknowns; some rows lack values. */
function tableOf(seed, sizes, width, lacking) {
  const rows = gaussianRows(seed, sizes, width, 0.8).map((row) =>
    row.map((value, at) => (at === 0 || at === width ? value : Math.exp(value / 2))),
  );
  rows.forEach((row, at) => {
    if (at % 9 === 0) row[2] = 0;
    const isUnknown = at >= rows.length - 8;
    if (isUnknown) row[width] = '';
    if (isUnknown ? at % 2 : lacking && at % 5 === 0) row[at % width] = row[(at + 3) % width] = '';
  });
  return csvOf(rows);
}

const sometimes = (...values) => fc.constantFrom(undefined, undefined, ...values);
const combinations = fc.record({
  seed: fc.integer({ min: 1, max: 1000 }),
  shape: fc.constantFrom([[30, 34, 32], 7], [[40, 30], 7], [[12, 13, 14], 45]),
  lacking: fc.boolean(),
  options: fc.record({
    method: fc.constantFrom('lda', 'lda', 'qda', 'rda', 'class-dependent'),
    transforms: fc.subarray(['log', 'clr', 'snv', 'derivative'], { maxLength: 2 }),
    window: fc.constant(5),
    top: sometimes(5),
    pca: sometimes(3),
    shrinkage: sometimes(0.3, 1, 'auto'),
    blend: fc.constantFrom(0.4, 0.4, undefined),
    stepwise: sometimes(false, true),
    robust: sometimes(false, true),
    tune: sometimes(false, true),
    calibrate: sometimes(true),
    incomplete: sometimes('fill'),
    axes: sometimes(1),
    priors: sometimes('equal'),
    costs: sometimes([{ actual: 'c0', predicted: 'c1', cost: 4 }]),
  }),
});

test('a saved model classifies as the open analysis does, whatever the steps', async () => {
  const seen = new Set();
  let compared = 0;
  const property = fc.asyncProperty(combinations, async ({ seed, shape, lacking, options }) => {
    // An inner validation of robust fits would take seconds.
    if (options.robust) options = { ...options, tune: false, calibrate: false, blend: 0.4 };
    const table = tableOf(seed, ...shape, lacking);
    const analysis = new Analysis();
    try {
      await analyze(table, { ...options, label: 'class', validation: 'none' }, analysis);
    } catch (error) {
      return void expect(error).toBeInstanceOf(Refusal);
    }
    const text = await analysis.modelFile();
    expect(JSON.parse(modelFileText(parseModelFile('m', text)))).toEqual(JSON.parse(text));
    const { transforms = [], inputs, decision } = JSON.parse(text);
    for (const part of [
      ...transforms.map(({ kind }) => kind),
      inputs && 'inputs',
      decision.calibration && 'calibration',
    ])
      if (part) seen.add(part);

    await analysis.writeRows(inScratch('open.csv'));
    await analysis.classify(
      { model: { name: 'm', text }, file: textInput(table), options: {} },
      inScratch('saved.csv'),
    );
    const saved = rowsOf(inScratch('saved.csv'));
    rowsOf(inScratch('open.csv')).forEach(({ line, predicted, note, class: label, ...numbers }, row) => {
      // A row that has none of the model's own features is no row of the saved model.
      if (note.startsWith('0 of')) return;
      expect([saved[row].predicted, saved[row].note], `line ${line}`).toEqual([predicted, note]);
      for (const [name, value] of Object.entries(numbers)) {
        // Training rows have no typicality unless they are held out.
        if (label && !/^(P\(|LD)/.test(name)) continue;
        const error = Math.abs(saved[row][name] - value) / Math.max(1, Math.abs(value));
        if (!(error < 1e-8)) expect.fail(`line ${line}, ${name}: ${saved[row][name]} instead of ${value}`);
      }
    });
    compared++;
  });
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
  expect(compared).toBeGreaterThan(40);
  expect([...seen].sort()).toEqual(['asinh', 'calibration', 'centre', 'derivative', 'inputs', 'log', 'pca', 'snv']);
});
