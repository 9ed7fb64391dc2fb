import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { iris, IRIS_FIGURES, irisHeader, irisRows, irisTimes, lines } from './data';
import { sample, useEditor, type Workbench } from './harness';
import { answer, drawn, refusal } from './harness/results';

const twoLabels = lines(
  'north,colour,shape,east',
  ...irisRows.map((row, at) => {
    const [first, second] = row.split(',');
    return [first, at < 75 ? 'red' : 'blue', at % 2 ? 'round' : 'flat', second].join();
  }),
);

const files = {
  'palette.csv': iris,
  'TITLE.CSV': iris,
  'explorer.csv': iris,
  'edited.csv': iris,
  'x1.txt': sample('two-classes/x1.txt'),
  'x2.txt': sample('two-classes/x2.txt'),
  'two-labels.csv': twoLabels,
  'one-class.csv': lines(irisHeader, irisRows.slice(0, 50)),
  'empty.csv': '',
  'binary.dat': Uint8Array.from({ length: 4096 }, (_, at) => (at * 37) % 256),
  'features.csv': iris.replace(/,[^,\n]*$/gm, ''),
  'species.csv': iris.replace(/^.*,/gm, ''),
  'parts/first.csv': lines(irisHeader, irisRows.slice(0, 75)),
  'parts/second.csv': lines(irisHeader, irisRows.slice(75)),
  'notes.md': '# Notes\n',
};
let code: Workbench;
useEditor({ files }, (started) => (code = started));

test.each([
  ['the palette', 'palette.csv', (name: string) => code.analyze(name)],
  [
    'the title bar',
    'TITLE.CSV',
    (name: string) => code.explorer.open(name).then(() => code.clickTitleButton(/^Analyze/)),
  ],
  ['the Explorer', 'explorer.csv', (name: string) => code.explorer.choose([name], 'LDA: Analyze')],
])('Analyze from %s gives the accuracy in the panel and the weights in the output', async (_, name, start) => {
  const before = code.output().length;
  await start(name);
  await answer(await code.panel(), '98.0%');
  await expect.poll(() => code.output().slice(before)).toContain(name);
  for (const figure of IRIS_FIGURES) await expect.poll(() => code.output().slice(before)).toMatch(figure);
  expect(await code.page.locator('.output-view').isVisible()).toBe(false);
});

test('every plot of three classes is drawn', async () => {
  const panel = await code.analyze('palette.csv');
  await drawn(panel, 'scores');
  await code.screenshot('three-classes');
  for (const figure of ['original-space', 'weights', 'confusion', 'histogram']) await drawn(panel, figure);
});

test('files selected in the Explorer are a class each, and every plot of two classes is drawn', async () => {
  await code.explorer.choose(['x2.txt', 'x1.txt'], 'LDA: Analyze');
  const panel = await code.panel();
  await answer(panel, /400/);
  await code.tab('LDA: x1.txt, x2.txt').waitFor();
  await drawn(panel, 'histogram');
  await code.screenshot('two-classes');
  for (const figure of ['confusion', 'original-space', 'weights']) await drawn(panel, figure);
});

test('a folder is analyzed from its menu, and again when a file joins it', async () => {
  await code.explorer.choose(['parts'], 'LDA: Analyze');
  const panel = await code.panel();
  await answer(panel, '150');
  code.folder.write('parts/third.csv', lines(irisHeader, irisRows.slice(45, 52)));
  await answer(panel, '157');
});

test('a file without classes asks for a file of them, which a saved analysis keeps', async () => {
  const panel = await code.analyze('features.csv');
  await code.quickInput.pick('The classes are in another file…');
  await code.quickInput.enterPath(code.folder.path('species.csv'));
  await answer(panel, '98.0%');
  await code.run('LDA: Save Analysis');
  const saved = JSON.parse(String(await code.saveAs('features.lda.json')));
  expect(saved).toMatchObject({ files: ['features.csv'], labels: 'species.csv' });
});

test('menus leave other files alone', async () => {
  await code.explorer.open('notes.md');
  expect(
    await code.page
      .locator('.editor-actions')
      .getByRole('button', { name: /^Analyze/ })
      .count(),
  ).toBe(0);
  await code.explorer.openMenu('notes.md');
  expect(await code.page.getByRole('menuitem', { name: 'LDA: Analyze' }).count()).toBe(0);
});

test('unsaved edits are analyzed, and the file stays as it was', async () => {
  await code.explorer.open('edited.csv');
  await code.typeAtEnd('5.0,3.4,1.5,0.2,setosa');
  await code.run('LDA: Analyze');
  await answer(await code.panel(), '151');
  expect(await code.folder.text('edited.csv')).toBe(iris);
});

test('a table pasted into an untitled editor is analyzed', async () => {
  await code.run('File: New Untitled Text File');
  await code.typeAtEnd(iris.replaceAll(',', '\t'));
  await code.clickTitleButton(/^Analyze/);
  await answer(await code.panel(), '98.0%');
});

test('a workbook is analyzed from its tab', async () => {
  const cells = [irisHeader, ...irisRows].map((row) => row.split(',').map((cell) => ({ value: Number(cell) || cell })));
  code.folder.write('book.xlsx', await writeXlsx(cells).toBuffer());
  await answer(await code.analyze('book.xlsx'), '98.0%');
});

test('a file too large for the editor is analyzed from its tab', async () => {
  code.folder.write('large.csv', irisTimes(15_000));
  await answer(await code.analyze('large.csv'), '2,250,000');
});

test('two equally likely class columns are one question', async () => {
  const panel = await code.analyze('two-labels.csv');
  await expect
    .poll(() => code.quickInput.labels.allInnerTexts())
    .toEqual(expect.arrayContaining([expect.stringContaining('colour')]));
  await code.screenshot('question');
  await code.quickInput.labels.filter({ hasText: 'colour' }).click();
  await answer(panel, /colour/);
  await expect.poll(() => code.output()).toMatch(/blue[^]*red/);
  expect(await code.quickInput.field.isVisible()).toBe(false);
});

test.each([
  ['one-class.csv', /one class|two classes/],
  ['empty.csv', /is empty/],
  ['binary.dat', /binary|not text/],
])('%s is refused in the panel, with the cause', async (name, cause) => {
  await refusal(await code.analyze(name), cause);
});

test.each([
  ['Wine', 'wine.csv', '98.9%'],
  ['Penguins', 'penguins.csv', '342'],
  ['Three classes', 'three-classes.csv', '1,500'],
])('the sample %s opens with no question', async (label, title, figure) => {
  await code.run('LDA: Open Sample');
  await code.quickInput.pick(label);
  await answer(await code.panel(), figure);
  await code.tab(`LDA: ${title}`).waitFor();
});

test('Show Weights analyzes the open file if need be, and reveals the output', async () => {
  await code.explorer.open('palette.csv');
  await code.run('LDA: Show Weights');
  await code.outputLine(/sepal_length\s+-0\.829378/).waitFor();
  await code.outputLine(/^palette\.csv:/).waitFor();
  await code.tab('LDA: palette.csv').waitFor();
  await code.screenshot('weights');
});
