import { expect, test } from 'vitest';
import { iris, savedAnalysis } from './data';
import { useEditor, type Workbench } from './harness';
import { answer, drawn, refusal } from './harness/results';

const files = {
  ...Object.fromEntries(
    ['options', 'saved', 'compared', 'tuned', 'left', 'right'].map((name) => [`${name}.csv`, iris]),
  ),
  'changed.csv': iris.replace('petal_length', '[petal](command:noop)'),
  'qda.lda.json': savedAnalysis(['right.csv'], { method: 'qda' }),
  'wrong.lda.json': savedAnalysis(['right.csv'], { method: 'forest' }),
  'lost.lda.json': savedAnalysis(['nowhere.csv'], {}),
};
let code: Workbench;
useEditor({ files }, (started) => (code = started));

// Leave-one-out on iris: LDA makes 3 errors and QDA 4.
const [LDA, QDA] = ['98.0%', '97.3%'];

async function analyzeWith(name: string, { method = 'LDA', without = '' }) {
  const { quickInput } = code;
  await code.explorer.open(name);
  await code.run('LDA: Analyze with Options');
  await quickInput.titled('Features');
  if (without) await quickInput.labels.getByText(without).click();
  await quickInput.widget.getByRole('button', { name: 'OK' }).click();
  for (const [title, label] of [
    ['Method', method],
    ['Priors', 'Proportional'],
    ['Validation', 'Automatic'],
  ]) {
    await quickInput.titled(title);
    await quickInput.pick(label);
  }
  return code.panel();
}

test('choices made in quick picks apply, and are remembered for that file alone', async () => {
  await answer(await analyzeWith('options.csv', { method: 'QDA' }), QDA);
  await code.reset();
  await answer(await code.analyze('options.csv'), QDA);
  await code.reset();
  await answer(await code.analyze('left.csv'), LDA);
});

test('remembered choices give way when a column is gone, whose name stays text', async () => {
  await analyzeWith('changed.csv', { without: 'sepal_length' });
  await answer(await code.panel(), '3 features');
  await code.reset();
  code.folder.write('changed.csv', iris);
  await answer(await code.analyze('changed.csv'), LDA);
  const notification = code.notification(/no longer fit.*command:noop/);
  await notification.waitFor();
  expect(await notification.locator('.notification-list-item-message a').count()).toBe(0);
});

test('a saved analysis holds relative paths and runs as it was saved', async () => {
  await answer(await analyzeWith('saved.csv', { method: 'QDA' }), QDA);
  await code.run('LDA: Save Analysis');
  const saved = JSON.parse(String(await code.saveAs('saved.lda.json')));
  expect(saved).toMatchObject({ files: ['saved.csv'], options: { method: 'qda' } });
  await code.reset();
  await code.explorer.choose(['saved.lda.json'], 'LDA: Analyze');
  await answer(await code.panel(), QDA);
});

test('a mistake in a saved analysis is underlined by its schema and refused by the command', async () => {
  await code.explorer.open('wrong.lda.json');
  await code.page.locator('.monaco-editor .squiggly-warning').first().waitFor();
  await code.run('LDA: Analyze');
  await code.notification(/wrong\.lda\.json.*method/).waitFor();
});

test('a saved analysis whose file is gone names that file', async () => {
  await refusal(await code.analyze('lost.lda.json'), /nowhere\.csv/);
});

test('Compare Methods gives all three', async () => {
  await code.explorer.open('compared.csv');
  await code.run('LDA: Compare Methods');
  await code.outputLine(/Quadratic.*150.*%/).waitFor();
  await code.outputLine(/Class-dependent.*%/).waitFor();
  await code.screenshot('compare');
});

test('two panels come back after a reload, each with its own choices', async () => {
  await answer(await code.analyze('left.csv'), LDA);
  await code.explorer.choose(['qda.lda.json'], 'LDA: Analyze');
  await code.tab('LDA: qda.lda.json').waitFor();
  await expect.poll(async () => (await code.panel()).locator('#answer').innerText()).toContain(QDA);

  await code.reload();
  const panel = await code.panel();
  await answer(panel, QDA);
  await drawn(panel, 'scores');
  await code.tab('LDA: left.csv').click();
  await expect.poll(async () => (await code.panel()).locator('#answer').innerText()).toContain(LDA);
});

test('Find Best Model tunes, and a saved analysis keeps that', async () => {
  await code.explorer.open('tuned.csv');
  await code.run('LDA: Find Best Model');
  await expect.poll(() => code.output()).toMatch(/tuned\.csv[^]*tuning chose/);
  await code.run('LDA: Save Analysis');
  expect(JSON.parse(String(await code.saveAs('tuned.lda.json'))).options).toEqual({ tune: true });
});
