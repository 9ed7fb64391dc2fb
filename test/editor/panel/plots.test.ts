import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { frameOf, toPixels } from '../../../src/plots/frame';
import { paperTheme } from '../../../src/plots/paper';
import { sample, until, useEditor, type Workbench } from '../harness';
import { FORGETFUL, Panel } from './page';

const [header, ...rows] = sample('iris.csv').trim().split('\n');
const HOSTILE = ['<img src=x onerror=alert(1)>', '=1+1', 'a|b'];
const files = {
  'iris.csv': sample('iris.csv'),
  'named.csv': [`id,${header}`, ...rows.map((row, at) => `flower ${at + 1},${row}`)].join('\n'),
  'unknown.csv': `${sample('iris.csv')}5,3.4,1.5,0.2,?\n5,3.4,150,0.2,?\n`,
  'two.csv': [header, ...rows.slice(50)].join('\n'),
  'textbook.csv': 'x,y,class\n4,2,A\n2,4,A\n2,3,A\n3,6,A\n4,4,A\n9,10,B\n6,8,B\n9,5,B\n8,7,B\n10,8,B\n',
  'hostile.csv': [
    'leaf.len,w[0],__proto__,<b>x</b>,class',
    ...rows.map((row, at) => row.replace(/[a-z]+$/, HOSTILE[Math.floor(at / 50)])),
  ].join('\n'),
};
/** MASS's lda(CV = TRUE) gets flowers 71, 84 and 134 wrong; each lies one line further down. */
const MISCLASSIFIED_LINES = ['72', '85', '135'];

let code: Workbench;
useEditor({ files, settings: FORGETFUL }, (workbench) => (code = workbench));

/** Moves the mouse onto a row in the plot of scores. */
async function pointAt(panel: Panel, file: string, line: number, rightward = 0) {
  const result = JSON.parse(
    execFileSync('node', ['dist/cli.js', code.folder.path(file), '--json'], { stdio: 'pipe' }).toString(),
  );
  const point = result.points.cases.findIndex((row) => row.line === line);
  const box = await panel.box('scores');
  const theme = { ...paperTheme({ width: 85, grey: false }, {}, (text) => text.length), width: Math.round(box.width) };
  const frame = frameOf(result, result.scorePlane, { zoom: null, equalAspect: true }, theme);
  const [x, y] = toPixels(frame, result.scorePlane.xs[point], result.scorePlane.ys[point]);
  await code.page.mouse.move(box.x + frame.margin.left + x + rightward, box.y + frame.margin.top + y, { steps: 2 });
}

test('a point has a tooltip, and a click on it or on a case reveals its line', async () => {
  const panel = await Panel.of(code, 'named.csv');
  await pointAt(panel, 'named.csv', 120);
  await panel.shows('.vg-tooltip.visible', /flower 119.*Line120.*Classvirginica.*Posterior1\.000/);
  await code.page.mouse.down();
  await code.page.mouse.up();
  await expect.poll(() => code.cursorLine()).toBe(120);

  await panel.frame.locator('.cases').getByRole('cell', { name: 'flower 7', exact: true }).click();
  await expect.poll(() => code.cursorLine()).toBe(8);
});

test('the whole of a ring leads to its own line, inside a selection too', async () => {
  const panel = await Panel.of(code, 'iris.csv');
  await panel.drag('scores', [0.55, 0.05], [0.95, 0.85]);
  await code.page.mouse.up();
  await panel.shows('.filters', /LD1 .* from .*; LD2 .* from /);
  await pointAt(panel, 'iris.csv', 85, 4);
  await panel.shows('.vg-tooltip.visible', 'Line85');
  await code.page.mouse.down();
  await code.page.mouse.up();
  await expect.poll(() => code.cursorLine()).toBe(85);
  expect(await panel.frame.locator('.brush, .filters').count()).toBe(2);
});

test('a brush or a confusion cell filters the cases, which sort and turn pages', async () => {
  const panel = await Panel.of(code, 'iris.csv');
  // Setosa lies alone in the left third.
  await panel.drag('scores', [0.11, 0.05], [0.4, 0.85]);
  await code.page.mouse.up();
  await panel.shows('.pager', '1–15 of 50');
  await panel.button('Show cases').click();
  await panel.button('Next page').click();
  await expect.poll(async () => (await panel.caseLines())[0]).toBe('17');
  await panel.frame.locator('.filters').getByRole('button', { name: 'Clear' }).click();
  await panel.shows('.pager', 'of 150');

  await panel.drag('histogram', [0.14, 0.4], [0.4, 0.4]);
  await code.page.mouse.up();
  await panel.shows('.pager', 'of 50');

  const clickLastColumn = async () => {
    await panel.box('confusion');
    const matrix = (await panel.figure('confusion').locator('canvas').boundingBox())!;
    await code.page.mouse.click(matrix.x + matrix.width - 20, matrix.y + (matrix.height - 34) / 2);
  };
  await clickLastColumn();
  await expect.poll(() => panel.caseLines()).toEqual(MISCLASSIFIED_LINES.slice(0, 2));

  await panel.choose('Rows counted', 'Training rows');
  await clickLastColumn();
  await panel.shows('.filters', 'predicted "virginica" in training');

  await panel.frame.locator('.filters').getByRole('button', { name: 'Clear' }).click();
  await panel.choose('Show', 'Misclassified');
  await expect.poll(() => panel.caseLines()).toEqual(MISCLASSIFIED_LINES);
  await panel.button('Line').click();
  await panel.button('Line').press('Enter');
  await expect.poll(() => panel.caseLines()).toEqual(MISCLASSIFIED_LINES.toReversed());

  const overlays = code.page.locator('.view-overlays .cdr');
  const before = await overlays.count();
  await panel.button('Show line 85 in the file').press('Enter');
  await expect.poll(() => code.cursorLine()).toBe(85);
  await panel.field('Mark misclassified lines in the editor').click();
  await expect.poll(() => overlays.count()).toBeGreaterThan(before + 1);
});

test('the legend filters, a plot pans and zooms, and the view outlasts a hidden tab', async () => {
  let panel = await Panel.of(code, 'iris.csv');
  const whole = await panel.pixels('scores');
  await panel.redraws(['scores'], () => panel.figure('scores').getByRole('application').press('+'));
  await panel.redraws(['scores'], async () => {
    await code.page.keyboard.down('Shift');
    await panel.drag('scores', [0.5, 0.5], [0.7, 0.5]);
    await code.page.mouse.up();
    await code.page.keyboard.up('Shift');
  });
  await panel.shows('.pager', 'of 150');
  const reset = panel.figure('scores').getByRole('button', { name: 'Reset the view' });
  await reset.click();
  await expect.poll(async () => (await panel.pixels('scores')) === whole).toBe(true);

  await panel.drag('scores', [0.5, 0.1], [0.5, 0.1]);
  await code.page.mouse.up();
  await code.page.keyboard.down('Control');
  await code.page.mouse.wheel(0, -300);
  await code.page.keyboard.up('Control');
  await expect.poll(() => reset.getAttribute('aria-disabled')).toBe('false');
  await panel.redraws(['scores', 'histogram', 'original-space'], () => panel.button('setosa').click());
  await panel.field('Biplot').check();

  await code.run('File: New Untitled Text File');
  await until('the page to be discarded', () => panel.frame.isDetached());
  await code.tab(/LDA/).click();
  panel = await Panel.of(code);
  const { datasets, encoding } = await panel.spec('Scores', 'scores.vl.json');
  expect([...datasets.cases, ...datasets.flagged]).toHaveLength(100);
  expect(datasets.arrows).toHaveLength(4);
  // Unzoomed, the scores run from -9.9 to 9.2.
  expect(encoding.x.scale.domain[1] - encoding.x.scale.domain[0]).toBeLessThan(19);
});

test('the answer leads to the unknowns, and one far out neither crushes the plot nor goes unmentioned', async () => {
  const panel = await Panel.of(code, 'unknown.csv');
  await panel.shows('[data-figure=scores] figcaption', 'Far outside the frame: 1 row');
  await panel.button('Show in the file').click();
  await expect.poll(() => code.cursorLine()).toBe(153);
  await panel.button('Show the predictions for 2 unknowns').click();
  await expect.poll(() => panel.caseLines()).toEqual(['152', '153']);
});

test('other axes and features are drawn on request', async () => {
  const panel = await Panel.of(code, 'iris.csv');
  await panel.redraws(['histogram'], () => panel.figure('histogram').getByLabel('Axis').selectOption('LD2'));
  await panel.redraws(['weights'], () => panel.choose('Form', 'Structure'));
  await panel.redraws(['original-space'], () => panel.choose('x', 'sepal_length'));
  const { datasets } = await panel.spec('Original space', 'original.vl.json');
  expect(datasets.centroids.map(({ x }) => x.toFixed(3))).toEqual(['5.006', '5.936', '6.588']);
});

test('the confusion matrix and ROC follow a dragged cut-off, and the analysis follows its release', async () => {
  const panel = await Panel.of(code, 'two.csv');
  await panel.shows('.figure', '97.0%');
  await panel.redraws(['histogram', 'confusion', 'roc'], async () => {
    const { x, y, width } = await panel.box('histogram');
    await panel.frame.locator('.cut-off').hover();
    await code.page.mouse.down();
    await code.page.mouse.move(x + width, y + 80, { steps: 4 });
  });
  // At the edge nearly all rows are called by one name, so about half are right.
  const caption = panel.figure('confusion').locator('figcaption');
  await panel.shows('[data-figure=confusion] figcaption', /5[01]\.0% correct/);
  const [foreseen] = (await caption.textContent())!.match(/[\d.]+%/)!;
  await panel.shows('.figure', '97.0%');
  await code.page.mouse.up();
  await panel.shows('.figure', foreseen);

  await panel.button('Reset threshold').click();
  await panel.shows('.figure', '97.0%');
  await panel.field('Threshold').press('ArrowRight');
  await panel.shows('#plots .rule', 'above 0.525');
  await panel.choose('Curve', 'Precision and recall');
  await panel.shows('[data-figure=precision-recall] figcaption', 'Average precision');
});

test('turning the direction changes the histogram and J, up to Fisher’s optimum', async () => {
  const panel = await Panel.of(code, 'textbook.csv');
  await panel.redraws(['direction', 'projection', 'criterion'], () => panel.field('Angle').press('Home'));
  // Along x, Sb is 2.5 · 5.4² and Sw is 4 + 9.2.
  await panel.shows('#steps .rule', 'J = 5.523');
  await panel.redraws(['projection'], () => panel.drag('direction', [0.8, 0.5], [0.4, 0.1]));
  await code.page.mouse.up();
  await panel.button('Turn to Fisher’s').click();
  await panel.shows('#steps .rule', 'J = 7.625, 100.0% of Fisher’s 7.625 at 24.7°');
});

test('plots are saved for print from a dark theme, and hostile names stay text everywhere', async () => {
  await code.setTheme('Dark Modern');
  const panel = await Panel.of(code, 'hostile.csv');
  await panel.shows('.legend', HOSTILE.join(''));
  await panel.shows('[data-fold=canonical] table', /leaf\.len.*w\[0\].*__proto__.*<b>x<\/b>/);
  await pointAt(panel, 'hostile.csv', 43);
  await panel.shows('.vg-tooltip.visible', `Class${HOSTILE[0]}`);
  expect(await panel.frame.locator('img, td b, th b').count()).toBe(0);

  await panel.pickFromMenu('Export plot: Scores', 'SVG');
  const svg = (await code.saveAs('scores.svg')).toString();
  expect(svg).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(svg).not.toContain('<img');

  await panel.pickFromMenu('Export plot: Scores', 'PNG');
  const corner = await code.page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d')!;
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data];
    },
    [...(await code.saveAs('scores.png'))],
  );
  expect(corner).toEqual([255, 255, 255, 255]);

  await panel.button('Centroids').click();
  await panel.pickFromMenu('Export table: Centroids', 'Save as CSV');
  expect((await code.saveAs('centroids.csv')).toString()).toContain("\n'=1+1,1.825");
  await panel.pickFromMenu('Export table: Centroids', 'Copy as Markdown');
  await expect.poll(() => code.clipboard()).toContain('a\\|b');
  await panel.button('Copy paragraph').click();
  await expect.poll(() => code.clipboard()).toContain('Linear discriminant analysis');
});

// The report needs a page of its own, which desktop VS Code cannot open.
test.runIf(process.env.CODE_SERVER)(
  'the exported report draws its plots offline, and keeps hostile names as text',
  async () => {
    const panel = await Panel.of(code, 'hostile.csv');
    await panel.pickFromMenu('Export', 'Report as HTML');
    const html = (await code.saveAs('report.html')).toString();

    const page = await code.page.context().browser()!.newPage();
    const trouble: string[] = [];
    page.on('request', (request) => trouble.push(request.url()));
    page.on('console', (message) => trouble.push(message.text()));
    page.on('pageerror', (error) => trouble.push(error.message));
    await page.setContent(html);
    await expect.poll(() => page.locator('figure canvas').count()).toBe(7);
    expect(await page.locator('.legend').textContent()).toContain(HOSTILE.join(''));
    expect(await page.locator('img').count()).toBe(0);
    expect(trouble).toEqual([]);
    await page.close();
  },
);
