// Which analysis a command acts on, where that takes the real editor. See also test/analyses and ./suite.
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { iris, irisHeader, irisRows, irisTimes, lines, savedAnalysis } from './data';
import { sample, useEditor, type Workbench } from './harness';
import { answer, refusal } from './harness/results';

const files = {
  'iris.csv': iris,
  'bad.csv': iris.replace('4.7,3.2', '4.7,about 3'),
  'x1.txt': sample('two-classes/x1.txt'),
  'x2.txt': sample('two-classes/x2.txt'),
  'x1.txt.gz': gzipSync(sample('two-classes/x1.txt')),
  'x2.txt.gz': gzipSync(sample('two-classes/x2.txt')),
  'one-class.csv': lines(irisHeader, irisRows.slice(0, 50)),
  'out/study.lda.json': savedAnalysis(['../iris.csv'], { method: 'qda' }),
};
let code: Workbench;
useEditor({ files }, (started) => (code = started));

const panelTabs = () => code.tab(/^LDA: /).allInnerTexts();

test('an untitled table is followed into its file', async () => {
  await code.run('File: New Untitled Text File');
  await code.typeAtEnd(iris);
  await code.run('LDA: Analyze');
  await answer(await code.panel(), '150');
  await code.run('File: Save');
  await code.saveAs('named.csv');
  await code.tab('LDA: named.csv').waitFor();
  await code.typeAtEnd('5.0,3.4,1.5,0.2,setosa');
  await code.run('File: Save');
  await answer(await code.panel(), '151');
});

test('a case leads to its own line after an earlier one is deleted', async () => {
  const panel = await code.analyze('iris.csv');
  await answer(panel, '150');
  await code.run('Delete Line');
  await panel.locator('#cases tbody tr').nth(5).click();
  // The sixth flower was on line 7.
  await expect.poll(() => code.cursorLine()).toBe(6);
});

test.each(['txt', 'txt.gz'])('two .%s files selected in the Explorer are analyzed from the palette', async (ending) => {
  await code.explorer.select(`x1.${ending}`, `x2.${ending}`);
  await code.run('LDA: Analyze');
  await answer(await code.panel(), '400');
  expect(await code.tab('↔').count()).toBe(0);
});

test('a saved analysis is read again when it is edited, and is proposed when it is saved', async () => {
  await code.explorer.item('out').click();
  const panel = await code.analyze('study.lda.json');
  await answer(panel, '97.3%');
  await code.focusText();
  await code.page.keyboard.press('ControlOrMeta+A');
  await code.paste(savedAnalysis(['../iris.csv'], { priors: 'equal' }));
  await panel.locator('main').getByRole('button', { name: 'Run again' }).click();
  await answer(panel, '98.0%');
  await code.run('LDA: Save Analysis');
  const target = code.folder.path('out/study.lda.json');
  expect(await code.quickInput.enterPath(target)).toBe(target);
  await expect.poll(() => code.folder.text('out/study.lda.json')).toContain('"priors": "equal"');
});

test('what cannot be saved is refused before the dialog', async () => {
  await refusal(await code.analyze('one-class.csv'), /class/);
  await code.run('LDA: Save Analysis');
  await code.notification('has no result yet').waitFor();
  code.folder.write('dependent.lda.json', savedAnalysis(['iris.csv'], { method: 'class-dependent' }));
  await code.explorer.open('dependent.lda.json');
  await code.run('LDA: Export as Code');
  await code.quickInput.pick('DuckDB scoring query');
  await code.notification(/class-dependent/i).waitFor();
  expect(await code.quickInput.field.isVisible()).toBe(false);
});

test("after a reload, a hidden panel's file has its own analysis and problems", async () => {
  await answer(await code.analyze('bad.csv'), '149');
  await code.analyze('iris.csv');
  await expect.poll(panelTabs).toHaveLength(2);
  await code.reload();
  await answer(await code.panel(), '150');
  await code.tab(/^bad\.csv/).click();
  await code.page.locator('.editor-instance .squiggly-warning').waitFor();
  await code.run('LDA: Show Weights');
  await code.outputLine(/^bad\.csv:/).waitFor();
  await code.run('LDA: Analyze');
  await expect.poll(async () => (await code.panel()).locator('#answer').innerText()).toContain('149');
  await expect.poll(async () => (await panelTabs()).sort()).toEqual(['LDA: bad.csv', 'LDA: iris.csv']);
});

test('an unsaved edit of a file too large for extensions is not passed over', async () => {
  code.folder.write('large.csv', irisTimes(14_000));
  await code.explorer.open('large.csv');
  const openAnyway = code.page.getByRole('button', { name: 'Open Anyway' });
  const text = code.page.locator('.editor-instance .view-line').first();
  await openAnyway.or(text).waitFor();
  if (await openAnyway.isVisible()) await openAnyway.click();
  await text.click();
  await code.page.keyboard.type('1');
  await code.page.locator('.tab.active.dirty').waitFor();
  await code.run('LDA: Analyze');
  await refusal(await code.panel(), 'Save large.csv first');
  // Discarding the edit reads the file again.
  code.folder.write('large.csv', iris);
});
