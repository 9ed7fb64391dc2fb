import { expect, test } from 'vitest';
import { iris, savedAnalysis } from './data';
import { useEditor, type Workbench } from './harness';
import { answer } from './harness/results';

const files = { 'iris.csv': iris, 'typed.csv': iris, 'qda.lda.json': savedAnalysis(['iris.csv'], { method: 'qda' }) };
let code: Workbench;
useEditor({ files, companion: 'mirror' }, (started) => (code = started));

test('a file of a virtual workspace is analyzed, and its rows are exported there but not over it', async () => {
  await code.explorer.choose(['iris.csv'], 'LDA: Analyze');
  await answer(await code.panel(), '98.0%');
  await code.run('LDA: Export Rows');
  expect(
    String(await code.saveAs('rows.csv'))
      .trimEnd()
      .split('\n'),
  ).toHaveLength(151);

  await code.run('LDA: Export Rows');
  await code.quickInput.enterPath(code.folder.path('iris.csv'));
  await code.notification('Choose another name').waitFor();
  expect(await code.folder.text('iris.csv')).toBe(iris);
});

test('a saved analysis finds its file in a virtual workspace', async () => {
  await answer(await code.analyze('qda.lda.json'), '97.3%');
});

test('saving a virtual file runs its analysis again', async () => {
  const panel = await code.analyze('typed.csv');
  await answer(panel, '150');
  await code.page.locator('.monaco-editor[data-uri^="mirror:"]').waitFor();
  await code.typeAtEnd('5.0,3.4,1.5,0.2,setosa');
  await code.run('File: Save');
  await answer(panel, '151');
});
