import { expect, test } from 'vitest';
import { iris } from './data';
import { useEditor, type Workbench } from './harness';
import { answer } from './harness/results';

let code: Workbench;
useEditor({ files: { 'own.csv': iris } }, (started) => (code = started));

async function openSample(label: string, figure: string) {
  await code.run('LDA: Open Sample');
  await code.quickInput.pick(label);
  await answer(await code.panel(), figure);
}

test('a sample of two files is compared whole, and opens with its defaults the next time', async () => {
  await openSample('Two classes', '400');
  await code.run('LDA: Compare Methods');
  await code.outputLine(/Quadratic.*400.*%/).waitFor();
  await openSample('Two classes', '400');
  await code.outputLine(/Quadratic.*400.*%/).waitFor({ state: 'detached' });
  expect(await code.tab(/^LDA: /).allInnerTexts()).toEqual(['LDA: x1.txt, x2.txt']);
});

test('a sample is read-only, after a reload too', async () => {
  await openSample('Iris', '98.0%');
  await code.reload();
  await answer(await code.panel(), '98.0%');
  await code.page.locator('.editor-instance .view-line').first().click();
  await code.page.keyboard.type('1');
  await code.page.getByText('A sample cannot be changed').first().waitFor();
  expect(await code.page.locator('.tab.dirty').count()).toBe(0);
});

test("the walkthrough leads to a sample, and then to the user's own file", async () => {
  await code.run('Welcome: Open Walkthrough...');
  await code.quickInput.pick('Get started with LDA Workbench');
  const walkthrough = code.page.locator('.gettingStartedContainer');
  await walkthrough.getByRole('button', { name: 'Open Sample' }).click();
  await code.quickInput.pick('Iris');
  await code.tab('LDA: iris.csv').waitFor();
  await code.tab(/Walkthrough|Welcome/).click();
  await walkthrough.getByText('Analyze your own file').first().click();
  await walkthrough.getByRole('button', { name: 'Choose Files' }).click();
  await code.quickInput.enterPath(code.folder.path('own.csv'));
  await code.tab('LDA: own.csv').waitFor();
});

test('the manual opens, and leads to its other pages', async () => {
  await code.run('LDA: Open Manual');
  const page = code.page.locator('iframe.webview.ready:visible').contentFrame().frameLocator('#active-frame');
  await page.getByRole('link', { name: 'The panel' }).first().click();
  await page.getByRole('heading', { level: 1, name: /panel/i }).waitFor();
  await code.screenshot('manual');
});

test("the extension's page has no picture or link that could break", async () => {
  await code.run('Extensions: Show Installed Extensions');
  await code.page.locator('.extension-list-item').filter({ hasText: 'LDA Workbench' }).first().click();
  const page = code.page.locator('iframe.webview.ready:visible').contentFrame().frameLocator('#active-frame');
  await page.getByText('LDA: Open Manual').waitFor();
  expect(await page.locator('img, a:not([href^="#"])').count()).toBe(0);
  await code.screenshot('extension-page');
});
