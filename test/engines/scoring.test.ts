import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { exportCode } from '../../src/model/export-code';
import { analyze, input, readTable, runJobs, scratch, SQL_ENGINES } from './engines';
import { CLASSES, HOSTILE, HOSTILE_NEW, HOSTILE_OPTIONS, LABORATORY, SKEWED, YES_NO } from './hostile';

const TWO = 'test/reference/fixtures/two.csv';
const WIDE = 'test/reference/fixtures/wide.csv';
const priors = CLASSES.map((name, at) => ({ class: name, prior: [0.4, 0.1, 0.2, 0.3][at] }));
const costs = [{ actual: CLASSES[0], predicted: CLASSES[1], cost: 20 }];
const hostile = (options) => ({ train: HOSTILE, path: HOSTILE_NEW, options: { ...HOSTILE_OPTIONS, ...options } });
const plain = (path, options) => ({ train: path, path, options });

const LINE = scratch('line.csv', 'x,class\n0.1,A\n0.2,A\n0.3,A\n0.5,B\n0.6,B\n0.7,B\n0.9,C\n1,C\n1.1,C\n0.4,\n0.8,\n');

const reference = (name) => `test/reference/fixtures/${name}.csv`;
const [INCOMPLETE, WIDE_INCOMPLETE] = ['incomplete', 'wide-incomplete'].map(reference);

/** The model of a file, on its rows with a few values blanked and a row of equal values. */
function prepared(name, options) {
  const lines = readFileSync(reference(name), 'utf8').split('\n');
  const blanked = lines.map((line, row) =>
    line
      .split(',')
      .map((cell, at, { length }) => {
        if (row === 0 || at === length - 1) return cell;
        return row === 1 ? 2 : row % 4 === 0 && (row + at) % 5 === 0 ? '' : cell;
      })
      .join(),
  );
  return { train: reference(name), path: scratch('blanked.csv', blanked.join('\n')), options };
}

const CASES = Object.entries({
  'rows exactly between two classes': plain(LINE, {}),
  'two classes with costs': plain(TWO, { costs: [{ actual: 'b', predicted: 'a', cost: 5 }] }),
  'LDA with hostile names': hostile({}),
  'LDA with priors, costs and two axes': hostile({ priors, costs, axes: 2 }),
  'LDA with shrinkage': hostile({ shrinkage: 0.3 }),
  'QDA with priors and costs': hostile({ method: 'qda', shrinkage: 0.1, priors, costs }),
  'a threshold': plain(TWO, { positive: 'a', threshold: 1.5 }),
  'QDA with a threshold': plain(TWO, { method: 'qda', threshold: -1 }),
  'stepwise selection': plain('test/reference/fixtures/redundant.csv', { stepwise: true }),
  'words that engines load as booleans': plain(YES_NO, { label: 'class', include: ['student', 'owner'] }),
  'wide LDA': plain(WIDE, {}),
  'wide QDA': plain(WIDE, { method: 'qda', shrinkage: 0.6 }),
  RDA: prepared('unequal', { method: 'rda', blend: 0.4 }),
  'missing values': plain(INCOMPLETE, {}),
  'missing values and one axis': plain(INCOMPLETE, { axes: 1, shrinkage: 0.2 }),
  'missing values under QDA': plain(INCOMPLETE, { method: 'qda' }),
  'missing values in wide data': plain(WIDE_INCOMPLETE, { shrinkage: 0.4 }),
  'missing values and a diagonal covariance': plain(WIDE_INCOMPLETE, { shrinkage: 1 }),
  'missing values in wide QDA': plain(WIDE_INCOMPLETE, { method: 'qda', shrinkage: 0.7 }),
  'calibration with a threshold': plain(TWO, { calibrate: true, threshold: -0.5 }),
  'the logarithm': prepared('traces', { transforms: ['log'] }),
  'the centred log-ratio': prepared('traces', { transforms: ['clr'], method: 'qda' }),
  'SNV and the top features': prepared('spectra', { transforms: ['snv'], top: 5 }),
  'SNV twice, around the derivative': prepared('spectra', { transforms: ['snv', 'derivative', 'snv'], shrinkage: 0.1 }),
  'selected components': prepared('spectra', { transforms: ['log'], pca: 8, stepwise: true, fToEnter: 2 }),
  'the log-like transform': plain(SKEWED, { tune: true }),
  'units, missing codes and detection limits': plain(LABORATORY, { missing: ['-999'] }),
  'penguins with their islands and sex': plain('media/samples/penguins.csv', {
    label: 'species',
    include: ['island', 'sex'],
  }),
});

describe.each(['python', ...SQL_ENGINES])('scoring code on %s agrees with classify', (engine) => {
  const fitted = [];
  let outputs;
  beforeAll(async () => {
    for (const [, { train, options }] of CASES) fitted.push(await analyze(train, { validation: 'none', ...options }));
    const jobs = fitted.map((source, at) => ({ code: exportCode(engine, source), path: CASES[at][1].path }));
    outputs = await runJobs(engine, jobs);
  });

  test('the cases hold every transform, and calibration', () => {
    const models = fitted.map(({ modelText }) => JSON.parse(modelText));
    const kinds = new Set(models.flatMap(({ transforms = [] }) => transforms.map(({ kind }) => kind)));
    expect([...kinds].sort()).toEqual(['asinh', 'centre', 'derivative', 'log', 'pca', 'snv']);
    expect(models.some(({ decision }) => decision.calibration < 1 && decision.threshold)).toBe(true);
  });

  test.each(CASES.map(([name, { path }], at) => [name, path, at]))('%s', async (_, path, at) => {
    const { analysis, result, modelText } = fitted[at];
    const ours = scratch('classified.csv');
    await analysis.classify({ model: { name: 'model', text: modelText }, file: input(path), options: {} }, ours);
    const [expected, actual, source] = [ours, outputs[at], path].map(readTable);
    const column = ({ header, rows }, name) => rows.map((row) => row[header.lastIndexOf(name)]);

    expect(actual.header.slice(0, source.header.length)).toEqual(source.header);
    // SQL may pass over a row with missing values, or with a stated limit.
    const mayPass = column(expected, 'note').map((note, row) => note !== '' || /[<>]\d/.test(source.rows[row].join()));
    column(actual, 'predicted').forEach((predicted, row) => {
      if (engine !== 'python' && predicted === '' && mayPass[row]) expected.rows[row].fill('');
    });
    expect(column(actual, 'predicted')).toEqual(column(expected, 'predicted'));
    expect(new Set(column(actual, 'predicted')).size).toBeGreaterThanOrEqual(result.classes.length);

    const scores = result.method === 'lda' ? result.eigenvalues.map((_, axis) => `LD${axis + 1}`) : [];
    for (const name of [...result.classes.map((entry) => `P(${entry.name})`), ...scores]) {
      const heading = engine === 'spark' ? name.replace('${', '$ {') : name;
      const [got, wanted] = [column(actual, heading), column(expected, name)];
      expect(got.map((cell) => cell === '')).toEqual(wanted.map((cell) => cell === ''));
      const errors = got.map((cell, row) => Math.abs(cell - wanted[row]) / Math.max(1, Math.abs(wanted[row])));
      expect(Math.max(...errors), name).toBeLessThan(1e-9);
    }
  });
});
