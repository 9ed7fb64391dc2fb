import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { exportCode } from '../../src/model/export-code';
import { analyze, runR, scratch } from './engines';
import { CLASSES, HOSTILE, HOSTILE_OPTIONS, LABORATORY, SKEWED } from './hostile';

const iris = readFileSync('media/samples/iris.csv', 'utf8');
const irisRows = iris.slice(iris.indexOf('\n') + 1);
const european = `Irises of the Gaspé\n\n${iris.replaceAll(',', ';').replaceAll('.', ',').replaceAll('setosa', 'sétosa')}`;

const SPECTRA = 'test/reference/fixtures/spectra.csv';

/** Iris with each row's cells rewritten. */
function respelled(name, change, delimiter = ',') {
  const rows = irisRows
    .trim()
    .split('\n')
    .map((line, at) => change(line.split(','), at));
  return scratch(name, [['a', 'b', 'c', 'd', 'species'], ...rows].map((cells) => cells.join(delimiter)).join('\n'));
}

const spellings = respelled('spelled.csv', ([a, b, c, d, label], at) => [
  `"€${(a * 1000).toLocaleString('en-US', { minimumFractionDigits: 2 })}"`,
  [`(${b})`, `${b}-`, `−${b}`, `-${b}`][at % 4],
  at % 10 ? `${c}%` : '0x1A',
  at % 7 ? d : d.replace(/\d/g, (digit) => '０１２３４５６７８９'[digit]),
  at % 9 ? label : label.toUpperCase(),
]);
const bothMarks = respelled(
  'marks.csv',
  ([a, ...rest]) => [Number(a).toFixed(3), ...rest.map((cell) => cell.replace('.', ','))],
  ';',
);

test.each([
  ['numbers and labels in many spellings', spellings, {}],
  ['both decimal marks', bothMarks, {}],
  ['units, missing codes and detection limits', LABORATORY, {}],
  ['a short row and a row of means', scratch('means.csv', `${iris}1,2,3\n5.84,3.06,3.76,1.2,Mean\n`), {}],
  ['the centred log-ratio', 'test/reference/fixtures/traces.csv', { transforms: ['clr'] }],
  ['SNV, the derivative and the top features', SPECTRA, { transforms: ['snv', 'derivative'], window: 5, top: 4 }],
  ['components', SPECTRA, { transforms: ['log'], pca: 4 }],
  ['the log-like transform', SKEWED, { tune: true, axes: 1, shrinkage: 0, calibrate: false }],
  ['iris', 'media/samples/iris.csv', {}],
  ['priors and one axis', 'media/samples/wine.csv', { priors: 'equal', axes: 1 }],
  ['missing values and text features', 'media/samples/penguins.csv', { label: 'species', include: ['sex', 'island'] }],
  ['a group column with missing values', 'media/samples/penguins.csv', { label: 'species', group: 'sex' }],
  ['hostile names', HOSTILE, HOSTILE_OPTIONS],
  [
    'merged and unknown labels',
    HOSTILE,
    { ...HOSTILE_OPTIONS, merge: [{ from: CLASSES[0], to: CLASSES[3] }], unknown: [CLASSES[1]] },
  ],
  ['selected features', HOSTILE, { ...HOSTILE_OPTIONS, stepwise: true, fToEnter: 6, fToRemove: 5 }],
  [
    'a title, decimal commas and Windows-1252',
    scratch('a "b".csv', Buffer.from(european, 'latin1')),
    { encoding: 'windows-1252' },
  ],
  ['UTF-16 and tabs', scratch('iris.txt', Buffer.from(`\uFEFF${iris.replaceAll(',', '\t')}`, 'utf16le')), {}],
  ['no header, spaces and comments', scratch('iris.dat', `# iris\n${irisRows.replaceAll(',', '   ')}\n# end\n`), {}],
  ['doubled tabs', scratch('lined.txt', iris.replaceAll(',', '\t').replaceAll('\t3.3\t', '\t3.3\t\t')), {}],
  ['tiny units', scratch('tiny.csv', iris.replace(/^([\d.]+),/gm, '$1e-8,')), {}],
  ['a row with a field too many', scratch('ragged.csv', `${iris}1,2,3,4,setosa,5\n`), {}],
  [
    'row names under no header',
    scratch(
      'r.csv',
      iris.trim().replace(/\n/g, (_, at) => `\nrow${at},`),
    ),
    {},
  ],
])('the R script reproduces %s', async (_, path, options) => {
  const source = await analyze(path, options);
  const script = exportCode('r', { ...source, path: resolve(path) });
  const printed = await runR(`${script}cat("\\n", sprintf("%.17g", t(posterior)))`);
  const posteriors = printed.split('\n').at(-1).trim().split(' ').map(Number);

  const { result } = await analyze(path, { ...options, validation: 'none' });
  const rows = result.points.cases.filter((row) => row.class >= 0).sort((a, b) => a.line - b.line);
  const errors = rows.map((row, at) =>
    Math.abs(row.posterior - posteriors[at * result.classes.length + row.predicted]),
  );
  expect(posteriors).toHaveLength(result.rowsUsed * result.classes.length);
  expect(Math.max(...errors)).toBeLessThan(1e-9);
});

test('the R script stops where the file no longer gives the same answer', async () => {
  const source = await analyze('media/samples/iris.csv', {});
  const script = (text) => exportCode('r', { ...source, path: scratch('changed.csv', text) });
  await expect(runR(script(iris.replace('5.1,', '5.2,')))).rejects.toThrow(/eigenvalues/);
  await expect(runR(script(iris.replace('5.1,', ',')))).rejects.toThrow(/149 usable rows/);
});

test('the R script keeps the rows for which MASS gives NaN in leave-one-out', async () => {
  const path = scratch('far.csv', `${iris}5,3,1.5,90,setosa\n6,3,4,1,lone\n`);
  const source = await analyze(path, { label: 'species', validation: 'loo' });
  const lost = 'sum(is.nan(lda(x, y, CV = TRUE)$posterior[, 1]))';
  const printed = await runR(`${exportCode('r', { ...source, path })}cat("\\n", ${lost}, t(confusion(held_out)))`);
  const [nan, ...confusion] = printed.split('\n').at(-1).trim().split(' ').map(Number);
  expect(nan).toBeGreaterThan(0);
  expect(confusion).toEqual(source.result.validation.confusion.flat());
});
