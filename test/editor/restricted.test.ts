import { test } from 'vitest';
import { iris } from './data';
import { useEditor, type Workbench } from './harness';
import { answer, drawn } from './harness/results';

let code: Workbench;
useEditor({ files: { 'iris.csv': iris }, restricted: true }, (started) => (code = started));

test('an analysis runs in Restricted Mode', async () => {
  await code.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  const panel = await code.analyze('iris.csv');
  await answer(panel, '98.0%');
  await drawn(panel, 'scores');
});
