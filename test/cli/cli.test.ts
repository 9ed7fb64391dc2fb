import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { helpText, readArguments } from '../../src/cli/arguments';
import { FLAGS } from '../../src/cli/flags';
import { csvOf, gaussianRows, near, sample, scratchFolder } from '../support/data';
import { cli, json } from './run';

const scratch = scratchFolder();
const iris = sample('iris.csv').path;

test('prints the weights and the validated accuracy', () => {
  const { status, stdout } = cli(iris);
  expect(status).toBe(0);
  expect(stdout).toMatch(/98\.0%/);
  expect(stdout).toMatch(/petal_width +2\.810/);
});

test('gives the steps only when asked', () => {
  expect([cli(iris), cli(iris, '--steps')].map(({ stdout }) => /Within-class scatter/.test(stdout))).toEqual([
    false,
    true,
  ]);
});

test('docs/cli.md has every flag', () => {
  const manual = readFileSync('docs/cli.md', 'utf8');
  const flags = [...helpText().matchAll(/^ {2}--(?:\[no-\])?([\w-]+)/gm)].map(([, name]) => name);
  expect(flags).toContain('label');
  expect(flags.filter((name) => !new RegExp(`\`--${name}[ \`]`).test(manual))).toEqual([]);
});

test('takes one file per class, with variables in rows and unequal sizes', () => {
  const x1 = scratch('x1.txt', '# first\n\n4\t2\t2\t3\t4\n2\t4\t3\t6\t4\n');
  const x2 = scratch('x2.txt', '9\t6\t9\t8\n\n10\t8\t5\t7\n');
  expect(json(x1, x2)).toMatchObject({
    classes: [
      { name: 'x1', count: 5 },
      { name: 'x2', count: 4 },
    ],
    means: near([
      [3, 3.8],
      [8, 7.5],
    ]),
  });
});

test.each([
  [[], /Give a data file/],
  [['absent.csv'], /absent\.csv/],
  [[iris, '--lable', 'x'], /no flag --lable/],
  [[iris, '--label'], /--label needs a value/],
  [[iris, '--label', '--json'], /--label needs a value/],
  [[iris, '--shrinkage', '2'], /"shrinkage" cannot be 2.*0 to 1/],
  [[iris, '--method', 'svm'], /lda, qda.*class-dependent/],
  [[iris, '--priors', 'setosa=1'], /No prior is given for "versicolor" and "virginica"/],
  [[iris, '--cost', 'setosa:rose=2'], /"rose" is not a class/],
  [[iris, '--rows', path.join(scratch('nowhere'), 'rows.csv')], /could not be written/],
  [['classify', iris, iris], /iris\.csv/],
])('refuses %j with exit status 2 and no stack trace', (args, message) => {
  const { status, stdout, stderr } = cli(...args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('gives notices on standard error, with each remedy as flags', () => {
  const { stderr } = cli(scratch('tight.csv', csvOf(gaussianRows(1, [12, 12], 12))));
  expect(stderr).toMatch(/^Note: .*shrunk.*\n {2}Use the classical fit: --shrinkage 0$/m);
});

test('every option survives being written as flags and read back', () => {
  const options = {
    label: '-1',
    features: ['a b', '2'],
    merge: [{ from: 'a=b', to: 'c\\=d' }],
    priors: [{ class: '>=5', prior: 0.25 }],
    costs: [{ actual: '1:2', predicted: '3:4=', cost: 5 }],
    shrinkage: 'auto',
    threshold: -1.5,
  };
  const args = Object.entries(options).flatMap(([key, value]) =>
    FLAGS[key].write(value).flatMap((text) => [`--${FLAGS[key].name}`, text]),
  );
  expect(readArguments([...args, '--no-transpose', '--stepwise']).options).toEqual({
    ...options,
    transpose: false,
    stepwise: true,
  });
});

test('runs a saved analysis from any folder, and flags override it', () => {
  const saved = scratch('iris.lda.json');
  cli(scratch('flowers.csv', readFileSync(iris)), '--method', 'qda', '--save-analysis', saved);
  expect(JSON.parse(readFileSync(saved, 'utf8')).files).toEqual(['flowers.csv']);
  expect([json(saved).validation.errors, json(saved, '--method', 'lda').validation.errors]).toEqual([4, 3]);
});

test.each([
  ['lda', 3],
  ['qda', 3],
  ['class-dependent', 5],
])('a saved %s model classifies its own rows with the training errors', (method, errors) => {
  cli(iris, '--method', method, '--save-model', scratch('model.json'));
  const rows = parse(cli('classify', scratch('model.json'), iris).stdout, { columns: true });
  expect([rows.length, rows.filter(({ species, predicted }) => species !== predicted).length]).toEqual([150, errors]);
});

test('classify matches columns by name, passes the others through, and keeps a row that it cannot read in place', () => {
  cli(iris, '--save-model', scratch('model.json'));
  const header = 'predicted,petal_width,petal_length,sepal_width,sepal_length';
  const { stdout } = cli(
    'classify',
    scratch('model.json'),
    scratch('new.csv', `${header}\n=x,0.2,1.4,3.5,5.1\ny,wide,1.4,3,4.9\nz,2.5,6,3.3,6.3\n`),
  );
  expect(parse(stdout, { columns: true })).toMatchObject([
    { 'predicted (input)': "'=x", predicted: 'setosa', LD1: expect.stringMatching(/^-8\.0617/) },
    { predicted: '', note: expect.stringContaining('petal_width') },
    { predicted: 'virginica', note: '' },
  ]);
  expect(
    cli('classify', scratch('model.json'), scratch('short.csv', 'petal_width,petal_length,sepal_width\n1,2,3\n'))
      .stderr,
  ).toMatch(/"sepal_length"/);
});
