import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { iris, irisHeader, irisRows, irisTimes, lines, savedAnalysis } from './data';
import { useEditor, type Workbench } from './harness';
import { answer, drawn, message, refusal } from './harness/results';

const files = {
  ...Object.fromEntries(['typed', 'outside'].map((name) => [`${name}.csv`, iris])),
  'large.csv': irisTimes(400),
  'bad.csv': iris.replace('4.7,3.2', '4.7,about 3'),
};
let code: Workbench;
useEditor({ files, settings: { 'lda.rerunLimitMB': 1 } }, (started) => (code = started));

/** Starts a run that would take minutes, and waits for its progress notification. */
async function startSlowRun(name: string) {
  code.folder.write(`${name}.csv`, irisTimes(100));
  code.folder.write(`${name}.lda.json`, savedAnalysis([`${name}.csv`], { permutations: 100_000 }));
  const panel = await code.analyze(`${name}.lda.json`);
  const progress = code.notification(`Analyzing ${name}.lda.json`);
  await progress.waitFor();
  return { panel, progress };
}

test('an edit marks the analysis stale, and saving runs it again', async () => {
  const panel = await code.analyze('typed.csv');
  await answer(panel, '150');
  await code.typeAtEnd('5.0,3.4,1.5,0.2,setosa');
  await message(panel, 'have changed');
  await code.run('File: Save');
  await answer(panel, '151');
  expect(await panel.getByText('have changed').count()).toBe(0);
});

test('a change by another program runs the analysis again', async () => {
  await code.explorer.choose(['outside.csv'], 'LDA: Analyze');
  const panel = await code.panel();
  await answer(panel, '150');
  code.folder.write('outside.csv', lines(irisHeader, irisRows.slice(13)));
  await answer(panel, '137');
});

test('a large file waits for the button', async () => {
  const panel = await code.analyze('large.csv');
  await answer(panel, '60,000');
  code.folder.write('large.csv', irisTimes(500));
  await message(panel, 'have changed');
  await answer(panel, '60,000');
  await panel.locator('main').getByRole('button', { name: 'Run again' }).click();
  await answer(panel, '75,000');
});

test('a bad cell is listed in the Problems panel', async () => {
  await answer(await code.analyze('bad.csv'), '149');
  await code.run('View: Focus Problems (Errors, Warnings, Infos)');
  await code.page
    .locator('.markers-panel')
    .getByRole('treeitem', { name: /about 3.* line 4 and character 5/ })
    .waitFor();
  await code.screenshot('problems');
});

test('a slow run is cancelled from its notification', async () => {
  const { panel, progress } = await startSlowRun('cancelled');
  await code.screenshot('progress');
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await message(panel, 'was cancelled');
  await code.run('LDA: Save Model');
  await code.notification('Run it again first').waitFor();
});

test('a large file shows its weights and a plot while it is validated', async () => {
  code.folder.write('early.csv', irisTimes(3500));
  code.folder.write('early.lda.json', savedAnalysis(['early.csv'], { permutations: 100_000 }));
  const panel = await code.analyze('early.lda.json');
  await drawn(panel, 'scores');
  await code.screenshot('preview');
  await drawn(panel, 'weights');
  await code.notification('Analyzing early.lda.json').waitFor();
});

test('closing the panel ends its run', async () => {
  const { progress } = await startSlowRun('closed');
  await code.tab('LDA: closed.lda.json').click({ button: 'middle' });
  await progress.waitFor({ state: 'detached' });
  expect(await code.notification(/./).count()).toBe(0);
});

test('a file that is rewritten during a run is answered for as it now is', async () => {
  const { panel } = await startSlowRun('rewritten');
  code.folder.write('rewritten.csv', lines(irisHeader, irisRows.slice(0, 50)));
  await refusal(panel, /one class|two classes/);
});

test('a file that is deleted during a run is named', async () => {
  const { panel } = await startSlowRun('deleted');
  rmSync(code.folder.path('deleted.csv'));
  await refusal(panel, /deleted\.csv/);
});

test('misclassified lines are marked in the editor, and unmarked again', async () => {
  // Leave-one-out misses flowers 71, 84 and 134. Put first, they are in sight.
  const missed = [70, 83, 133].map((at) => irisRows[at]);
  code.folder.write(
    'marked.csv',
    lines(
      irisHeader,
      missed,
      irisRows.filter((_, at) => ![70, 83, 133].includes(at)),
    ),
  );
  const panel = await code.analyze('marked.csv');
  const marked = code.page.locator('.view-line:has([class*="TextEditorDecorationType"])');
  await panel.getByRole('checkbox', { name: /mark/i }).check();
  await expect.poll(async () => (await marked.allTextContents()).sort()).toEqual(missed.toSorted());
  await code.screenshot('marks');
  await panel.getByRole('checkbox', { name: /mark/i }).uncheck();
  await expect.poll(() => marked.count()).toBe(0);
});

test('a case of a file with samples in columns is revealed as its cells', async () => {
  code.folder.write('a.txt', lines('# first', 'u\t1\t2\t3.25\t2\t4\t1', 'v\t2\t1\t7.75\t5\t2\t3'));
  code.folder.write('b.txt', lines('u\t6\t7\t9\t8\t7', 'v\t1\t3\t2\t6\t4'));
  await code.explorer.choose(['a.txt', 'b.txt'], 'LDA: Analyze');
  const panel = await code.panel();
  await panel.locator('#cases tbody tr').nth(2).click();
  await code.page.locator('.statusbar').getByText('2 selections').waitFor();
  await code.page.keyboard.press('ControlOrMeta+C');
  await expect.poll(async () => (await code.clipboard()).split(/\r?\n/)).toEqual(['3.25', '7.75']);
});
