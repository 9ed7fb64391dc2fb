import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { inputNames } from '../../src/contract/file-names';
import { sample, scratchFolder } from '../support/data';
import { cli, json, onWindows } from './run';

const scratch = scratchFolder();
const [header, ...rows] = readFileSync(sample('iris.csv').path, 'utf8').trimEnd().split('\n');
const lines = (texts: string[]) => `${texts.join('\n')}\n`;

function write(name: string, texts: string[]) {
  mkdirSync(path.dirname(scratch(name)), { recursive: true });
  return scratch(name, lines(texts));
}

test('wildcards are expanded, since no Windows shell does it', () => {
  const folder = path.dirname(sample('two-classes/x1.txt').path);
  for (const pattern of [path.join(folder, 'x*.txt'), path.join(folder, '..', 'two-*', 'x?.txt')])
    expect(json(pattern).classes.map(({ name }) => name)).toEqual(['x1', 'x2']);
  expect(cli(path.join(folder, 'y*.txt')).stderr).toMatch(/No file matches .*y\*\.txt/);
});

test('a folder of like tables is one table, which a saved analysis names as a folder', () => {
  write('parts/one.csv', [header, ...rows.filter((_, at) => at % 2)]);
  write('parts/two.csv', [header, ...rows.filter((_, at) => !(at % 2))]);
  write('parts/README.txt', ['Not data']);
  cli(scratch('parts'), '--save-analysis', scratch('parts.lda.json'));
  expect(JSON.parse(readFileSync(scratch('parts.lda.json'), 'utf8')).files).toEqual(['parts']);
  expect(json(scratch('parts.lda.json'))).toMatchObject({ rowsUsed: 150, validation: { errors: 3 } });
});

test('labels in a second file are used, for a test file too, and a saved analysis keeps them', () => {
  const features = write(
    'X.csv',
    [header, ...rows].map((row) => row.replace(/,[^,]*$/, '')),
  );
  const labels = write(
    'sheets/y.csv',
    [header, ...rows].map((row) => row.replace(/.*,/, '')),
  );
  expect(cli(features).stderr).toMatch(/--labels FILE/);
  expect(json(features, labels).validation.errors).toBe(3);
  const saved = scratch('labelled.lda.json');
  cli(features, '--labels', labels, '--test', features, '--test-labels', labels, '--save-analysis', saved);
  expect(JSON.parse(readFileSync(saved, 'utf8'))).toMatchObject({
    version: 2,
    files: ['X.csv'],
    labels: 'sheets/y.csv',
  });
  expect(json(saved)).toMatchObject({ validation: { errors: 3 }, test: { errors: 3 } });
  expect(cli(saved, '--rows', labels).stderr).toMatch(/being analyzed/);
});

test.each([
  [['/study/iris.csv'], undefined, ['iris.csv']],
  [['/study/case/s1.csv', '/study/control/s1.csv'], undefined, ['case/s1.csv', 'control/s1.csv']],
  [['/study/X.txt'], '/home/ann/y.txt', ['X.txt', 'y.txt']],
  [['/study/x/all.csv'], '/study/y/all.csv', ['x/all.csv', 'y/all.csv']],
])('%j with labels in %s are named %j', (paths, labels, names) => {
  expect(inputNames(paths, labels)).toEqual(names);
});

test.runIf(onWindows)('a large file gives the same result on one thread and on two', () => {
  const large = write('large.csv', [header, ...Array.from({ length: 14_000 }, () => lines(rows).trimEnd())]);
  const [one, two] = ['1', '2'].map((threads) => json(large, '--threads', threads));
  expect(one.rowsUsed).toBe(2_100_000);
  expect(two).toEqual(one);
});
