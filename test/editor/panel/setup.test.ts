import { expect, test } from 'vitest';
import { sample, useEditor, type Workbench } from '../harness';
import { FORGETFUL, Panel } from './page';

const iris = sample('iris.csv');
const [header, ...rows] = iris.trim().split('\n');
const genes = Array.from({ length: 20_000 }, (_, gene) => gene);
const files = {
  'iris.csv': iris,
  'few.csv': [header, ...rows.slice(0, 20)].join('\n'),
  'typo.csv': iris.replace('setosa', 'Setosa'),
  'plots.csv': [`plot,${header}`, ...rows.map((row, at) => `p${Math.floor(at / 5)},${row}`)].join('\n'),
  'summaries.csv': 'class,count,mean(x),mean(y),cov(x; x),cov(x; y),cov(y; y)\nA,200,0,3,2,1,2\nB,200,3,2.5,2,1,2\n',
  'wide.csv': [
    ['class', ...genes.map((gene) => `gene${gene}`)],
    ...Array.from({ length: 12 }, (_, row) => [
      'ab'[row % 2],
      ...genes.map((gene) => (((Math.sin(row + 12 * gene + 1) * 1e4) % 1) + (row % 2) / 2).toFixed(3)),
    ]),
  ].join('\n'),
};
const READ = '.subject, [data-fold=read]';

let code: Workbench;
useEditor({ files, settings: FORGETFUL }, (workbench) => (code = workbench));

async function setupOf(file: string) {
  const panel = await Panel.of(code, file);
  await panel.button('Setup').click();
  return panel;
}

test('each choice of model reruns the analysis', async () => {
  const panel = await setupOf('iris.csv');
  await panel.choose('Method', 'QDA');
  await panel.shows('.sentence', '4 errors in 150 rows');
  await panel.choose('Method', 'Class-dependent LDA');
  await panel.redraws(['class-space'], () => panel.choose('Space of', 'virginica'));
  await panel.choose('Method', 'LDA');
  await panel.choose('Shrinkage', 'Automatic (Ledoit-Wolf)');
  await panel.shows('#setup', 'in force is 0.05437');
  await panel.choose('Shrinkage', 'Fixed');
  await panel.enter('Amount', '0.5');
  await panel.shows('[data-fold=eigenvalues]', 'diagonal by 0.5');
  await panel.choose('Shrinkage', 'None');
  await panel.field('Select features stepwise').check();
  await panel.shows('[data-fold=selection] tbody', /petal_length.*sepal_width.*petal_width.*sepal_length/);
  await panel.button('Reset all choices').click();
  await panel.shows('.sentence', 'leave-one-out validation is 98.0%');
});

test('classes, features, priors and costs are chosen in the form', async () => {
  const panel = await setupOf('iris.csv');
  const checkbox = (name: string) => panel.frame.getByRole('checkbox', { name });
  await checkbox('setosa').uncheck();
  await checkbox('sepal_length').uncheck();
  await checkbox('sepal_width').uncheck();
  await panel.shows(READ, /"species" from 2 features, 100 rows.*2 classes · 100 of 150 rows/s);
  await checkbox('sepal_width').check();
  await panel.shows(READ, '3 features');

  await panel.choose('Error costs of', 'virginica');
  await panel.choose('Positive class', 'virginica');
  await panel.enter('Taken for versicolor', '9');
  // The least expected cost names the positive class above 1 / (1 + 9).
  await panel.shows('#plots .rule', 'Predicts virginica where its posterior is above 0.1.');
  await panel.choose('Priors', 'Given');
  await panel.enter('Prior of versicolor', '1.5');
  await panel.button(/^What was read/).click();
  await panel.shows('[data-fold=classes] tbody', /versicolor500\.7500virginica500\.2500/);

  await checkbox('setosa').check();
  await panel.choose('Relabel', 'setosa');
  await panel.choose('Read it as', 'Unknown, to be classified');
  await panel.shows(READ, '50 unknowns');
  await panel.button(/^Remove: /).click();
  await panel.shows(READ, '3 classes · every row used');
});

test('validation, a group, a comparison, permutations and a test file are chosen in the form', async () => {
  const panel = await setupOf('plots.csv');
  await panel.choose('Scheme', 'k-fold');
  await panel.enter('Folds', '5');
  await panel.choose('Group column', 'plot');
  await panel.shows('.sentence', '5-fold validation by "plot" (30 groups)');
  await panel.field('Compare all methods').check();
  await panel.shows('[data-fold=comparison]', /Quadratic|QDA/);
  await panel.enter('Permutations', '19');
  // No shuffle does as well as the true classes, so p is 1 / 20.
  await panel.shows('[data-fold=permutation] table', '0.05');
  await panel.button('Reset all choices').click();

  await panel.button('Test file: choose…').click();
  await code.quickInput.enterPath(code.folder.path('few.csv'));
  await panel.shows('.sentence', 'test file few.csv is 100.0%');
  await panel.button('Remove: few.csv').click();
  await panel.choose('Scheme', 'None');
  await panel.shows('.figure', 'not validated');
});

test('invalid input is marked until Reset, and a choice can be undone from the keyboard', async () => {
  const panel = await setupOf('iris.csv');
  await panel.choose('Shrinkage', 'Fixed');
  await panel.enter('Amount', '5');
  await panel.enter('Bootstrap', '500000');
  await panel.shows('#setup .error-text', /a number from 0 to 1\.\n.*a whole number from 0 to 10,000/);
  expect(await panel.frame.locator('[aria-invalid=true]').count()).toBe(2);
  await panel.button('Reset all choices').click();
  await expect.poll(() => panel.field('Bootstrap').inputValue()).toBe('');
  await panel.shows('.sentence', '3 errors');

  await panel.choose('Method', 'QDA');
  await panel.shows('.sentence', '4 errors');
  await panel.field('Method').press('ControlOrMeta+z');
  await panel.shows('.sentence', '3 errors');
});

test('preparation, a robust fit, the bootstrap and tuning are chosen in the panel, and each has its plot', async () => {
  const panel = await setupOf('iris.csv');
  await panel.button('Preparation').click();
  await panel.enter('Missing code', '7.9');
  await panel.shows(READ, '149 of 150 rows');
  await panel.button(/^Remove: “7.9”/).click();
  await panel.choose('Transform', 'Logarithm');
  await panel.enter('Top features by F', '3');
  await panel.enter('Bootstrap', '20');
  await panel.shows('[data-figure=weights] figcaption', '95% intervals from 20 bootstrap resamples');
  await panel.shows(READ, 'from 3 of 4 features, 150 rows');
  expect(
    await panel.frame.getByRole('group', { name: 'columns' }).getByRole('checkbox', { checked: true }).count(),
  ).toBe(4);
  await panel.button('Reset all choices').click();

  await panel.choose('Scheme', 'None');
  await panel.field('Robust: set outliers aside').check();
  await panel.figure('distances').locator('canvas').waitFor();
  await panel.button('Undo the last choice').click();
  await panel.button('Find best model').click();
  await panel.figure('tuning').locator('canvas').waitFor();
});

test('every section is within reach of a narrow panel, and the form has its full height', async () => {
  const size = code.page.viewportSize();
  const panel = await setupOf('iris.csv');
  const hidden = () =>
    panel.frame.evaluate(`[...document.querySelectorAll('.toolbar button')]
      .filter((button) => {
        const { right, top, height } = button.getBoundingClientRect();
        return !button.contains(document.elementFromPoint(right - 3, top + height / 2));
      })
      .map((button) => button.textContent)`);
  try {
    await code.page.setViewportSize({ width: 960, height: 720 });
    await expect.poll(() => panel.frame.evaluate('innerWidth')).toBeLessThanOrEqual(340);
    await expect.poll(hidden).toEqual([]);
    expect((await panel.frame.locator('#setup').boundingBox())!.height).toBeGreaterThan(600);
    await panel.shows('.glance:visible', '98.0% validated accuracy');
  } finally {
    if (size) await code.page.setViewportSize(size);
  }
});

test('a remedy is a button, and a refusal leaves the setup at hand', async () => {
  const panel = await setupOf('typo.csv');
  await panel.shows(READ, '3 classes');
  await panel.button('Keep them apart').click();
  await panel.shows(READ, '4 classes');
  await panel.button('Undo the last choice').click();
  await panel.shows(READ, '3 classes');

  await panel.button('None (columns)').click();
  await panel.shows('main .message', 'Choose at least one feature in Setup.');
  expect(await panel.frame.locator('figure').count()).toBe(0);
  await panel.frame.getByRole('checkbox', { name: 'petal_width' }).check();
  await panel.shows(READ, '1 feature');

  await panel.button(/^File layout/).click();
  await panel.choose('Separator', 'Semicolon');
  await panel.frame.getByRole('alert').waitFor();
  await panel.choose('Separator', 'Automatic');
  await panel.shows(READ, '1 feature');
  await panel.button('All (columns)').click();
  await panel.shows(READ, '4 features');
  await panel.choose('Class column', 'petal_width');
  await panel.shows(READ, 'Predicting "petal_width"');
});

test('20,000 features are searched, and only the most important are drawn', async () => {
  const panel = await setupOf('wide.csv');
  await panel.shows('[data-figure=weights] figcaption', 'The 20 most important of 20,000');
  expect(await panel.frame.getByRole('checkbox').count()).toBeLessThan(200);
  await panel.field('Search columns').fill('gene1999');
  await panel.button('Only these (columns)').click();
  await panel.shows(READ, '11 features');
});

test('class summaries give densities and contours, and say why the rest is absent', async () => {
  const panel = await Panel.of(code, 'summaries.csv');
  await panel.figure('original-space').locator('canvas').waitFor();
  await panel.shows('[data-figure=histogram] figcaption', 'only the normal densities');
  await panel.shows('#plots', 'need rows');
  expect(await panel.frame.locator('#cases, [data-figure=confusion]').count()).toBe(0);
});

test('a menu works from the keyboard alone', async () => {
  const panel = await Panel.of(code, 'iris.csv');
  await panel.button('Export table: Eigenvalues').press('Enter');
  await panel.shows(':focus', 'Copy as CSV');
  await code.page.keyboard.press('ArrowDown');
  await code.page.keyboard.press('Enter');
  await expect.poll(() => code.clipboard()).toMatch(/\| LD1 +\| +32\.191929/);
  expect(await panel.frame.locator(':focus').getAttribute('aria-label')).toBe('Export table: Eigenvalues');
});

test('axe finds nothing serious in any kind of theme, and the plots follow the theme', async () => {
  const panel = await setupOf('typo.csv');
  await panel.frame.locator('.cases tbody tr').first().waitFor();
  await panel.button(/^What was read/).click();
  for (const theme of ['Dark High Contrast', 'Light High Contrast', 'Dark Modern', 'Light Modern']) {
    await panel.redraws(['scores'], () => code.setTheme(theme));
    expect(await panel.violations(), theme).toEqual([]);
  }
});
