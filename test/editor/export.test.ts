import { readdirSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { iris, irisHeader, irisRows, lines } from './data';
import { useEditor, type Workbench } from './harness';
import { answer } from './harness/results';

const files = {
  'iris.csv': iris,
  'new.csv': lines('petal_width,petal_length,sepal_width,sepal_length', '0.2,1.4,3.5,5.1', '2.5,6,3.3,6.3'),
  'short.csv': lines(irisHeader.replace('petal_width', 'other'), irisRows),
  'damaged.lda-model.json': '{ "format": ',
};
let code: Workbench;
useEditor({ files }, (started) => (code = started));

const records = (csv: Buffer) => parse<Record<string, string>>(csv, { columns: true, bom: true });

async function runOnIris(command: string) {
  await answer(await code.analyze('iris.csv'), '98.0%');
  await code.run(command);
}

test('Export Rows writes every row with its score and prediction', async () => {
  await runOnIris('LDA: Export Rows');
  const rows = records(await code.saveAs('rows.csv'));
  expect(rows).toHaveLength(150);
  // MASS's score of the first flower, with setosa on the negative side.
  expect(Number(rows[0].LD1)).toBeCloseTo(-8.0618, 4);
  expect(rows[0].predicted).toBe('setosa');
  await code.notification('Saved rows.csv').waitFor();
});

test('an export over the source is refused', async () => {
  await runOnIris('LDA: Export Rows');
  await code.quickInput.enterPath(code.folder.path('iris.csv'));
  await code.notification('Choose another name').waitFor();
  expect(await code.folder.text('iris.csv')).toBe(iris);
});

test('Export Report writes one page with the answer in it', async () => {
  await runOnIris('LDA: Export Report');
  const page = String(await code.saveAs('report.html'));
  expect(page).toContain('98.0%');
  expect(page).not.toMatch(/<(script|link)[^>]* (src|href)=/);
});

test.each([
  ['Python scoring function', 'score.py', /^def /m],
  ['DuckDB scoring query', 'score.sql', /SELECT/],
  ['R script that reproduces the analysis', 'check.R', /"iris\.csv"/],
])('Export as Code writes: %s', async (label, name, content) => {
  await runOnIris('LDA: Export as Code');
  await code.quickInput.pick(label);
  expect(String(await code.saveAs(name))).toMatch(content);
});

test('Copy Summary Query puts the query on the clipboard', async () => {
  await runOnIris('LDA: Copy Summary Query');
  await code.quickInput.pick('DuckDB');
  await code.notification('Copied the query').waitFor();
  expect(await code.clipboard()).toMatch(/petal_width[^]*GROUP BY/);
});

test('a saved model classifies a file whose columns are in another order', async () => {
  await runOnIris('LDA: Save Model');
  await code.saveAs('iris.lda-model.json');
  await code.reset();
  await code.explorer.open('new.csv');
  await code.run('LDA: Classify with Model');
  await code.quickInput.pick('iris.lda-model.json');
  await code.quickInput.pick('new.csv');
  expect(records(await code.saveAs('new.classified.csv')).map(({ predicted }) => predicted)).toEqual([
    'setosa',
    'virginica',
  ]);
  await code.notification('Wrote 2 rows').waitFor();
});

async function classifyWithOpenAnalysis(name: string, into: string) {
  await runOnIris('LDA: Classify with Model');
  await code.quickInput.pick('iris.csv');
  await code.quickInput.titled('Rows to classify');
  await code.quickInput.pick('Browse…');
  await code.quickInput.enterPath(code.folder.path(name));
  await code.quickInput.titled('Save Classified Rows');
  await code.quickInput.enterPath(code.folder.path(into));
}

test('classifying rows with true classes shows the confusion matrix', async () => {
  await classifyWithOpenAnalysis('iris.csv', 'again.csv');
  await expect.poll(() => code.output()).toMatch(/classified into again\.csv[^]*versicolor +0 +48 +2\b/);
  await code.outputLine(/Classified\s150\sof\s150/).waitFor();
  await code.screenshot('classified');
});

test('a missing column is named, and nothing is left behind', async () => {
  const before = readdirSync(code.folder.root);
  await classifyWithOpenAnalysis('short.csv', 'never.csv');
  await code.notification('petal_width').waitFor();
  expect(readdirSync(code.folder.root)).toEqual(before);
});

test('a damaged model is refused by name', async () => {
  await code.explorer.open('new.csv');
  await code.run('LDA: Classify with Model');
  await code.quickInput.pick('damaged.lda-model.json');
  await code.quickInput.pick('new.csv');
  await code.quickInput.enterPath(code.folder.path('never.csv'));
  await code.notification('damaged.lda-model.json').waitFor();
});
