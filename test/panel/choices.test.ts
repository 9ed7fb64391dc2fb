import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { refusalIn } from '../../src/contract/notice';
import { Chooser } from '../../src/webview/chooser';
import { featureTest, promptFor, switchFeatures } from '../../src/webview/setup/changes';
import { analyze, csvOf, gaussianRows, normals } from '../support/data';

const DATA = csvOf(
  gaussianRows(1, [20, 20, 20], 3).map((row, at) => [...row, ['north', 'south'][(at >> 1) % 2]]),
  ['a', 'b', 'c', 'class', 'site'],
);

/** The form, tied to a real analysis as the editor ties it. */
async function formOf(options = {}) {
  const analysis = new Analysis();
  const runs = [options];
  const chooser = new Chooser((next) => runs.push(JSON.parse(JSON.stringify(next))));
  const form = {
    chooser,
    result: null,
    setup: null,
    options: () => chooser.state!.options,
    async settle() {
      for (let next; (next = runs.shift());) {
        chooser.hear(next);
        form.result = await analyze(DATA, next, analysis).catch((error) => {
          form.setup = refusalIn(error)!.setup;
          return null;
        });
        form.setup = form.result?.reading ?? form.setup;
        if (form.setup) chooser.found(next, form.setup);
      }
    },
    async change(...changes) {
      for (const each of changes) {
        chooser.change(each);
        await form.settle();
      }
    },
  };
  await form.settle();
  return form;
}

test('passing a feature in the list of group columns leaves the features as they were', async () => {
  const form = await formOf();
  await form.change(switchFeatures({}, form.setup.columns, ['c'], false));
  await form.change({ group: 'a' }, { group: 'b' }, { group: 'c' }, { group: undefined });
  expect(form.result.features).toEqual(['a', 'b']);
  const ticked = form.setup.columns.filter(featureTest(form.options(), form.setup.columns));
  expect(ticked.map(({ name }) => name)).toEqual(['a', 'b']);
});

const PRIORS = ['c0', 'c1', 'c2'].map((name, at) => ({ class: name, prior: at + 1 }));

test.each([
  ['a threshold', { classes: ['c0', 'c1'], threshold: 1.5 }, { method: 'class-dependent' }, ['classes']],
  ['a threshold', { classes: ['c0', 'c1'], threshold: 1.5, pooling: 'equal' }, { label: 'site' }, ['pooling']],
  ['the axes', { axes: 1, priors: 'equal' }, { method: 'qda' }, ['priors']],
  ['priors', { priors: PRIORS, ignore: ['c'] }, { label: 'site' }, ['ignore']],
  ['priors', { priors: PRIORS }, { unknown: ['c2'] }, ['priors']],
  ['priors', { priors: PRIORS, axes: 1 }, { encoding: 'windows-1252' }, ['priors', 'axes']],
  ['a blend', { method: 'rda', blend: 0.5 }, { method: 'lda' }, []],
  ['a window', { transforms: ['derivative'], window: 3 }, { transforms: ['snv'] }, []],
])('%s (%j) outlasts %j, under which only %j still applies', async (_, chosen, detour, applying) => {
  const form = await formOf();
  await form.change(...Object.entries(chosen).map(([key, value]) => ({ [key]: value })));
  const before = form.result;
  await form.change(detour);
  expect(Object.keys(form.result.options).sort()).toEqual([...Object.keys(detour), ...applying].sort());
  await form.change(Object.fromEntries(Object.keys(detour).map((key) => [key, chosen[key]])));
  expect(form.result.options).toEqual(chosen);
  expect(form.result.validation).toEqual(before.validation);
});

test('Automatic after k-fold is leave-one-out, and k-fold again has its folds and repeats', async () => {
  const form = await formOf({ folds: 5, repeats: 2 });
  await form.change({ validation: 'auto' });
  expect(form.result.validation.method).toBe('loo');
  await form.change({ validation: 'kfold' });
  expect([form.result.validation.folds, form.result.validation.repeats.length]).toEqual([5, 2]);
});

test('with no feature or one class ticked, the form prompts for more', async () => {
  const form = await formOf();
  await form.change({ features: [] });
  expect(promptFor(form.options(), form.setup)).toBe('Choose at least one feature in Setup.');
  await form.change({ features: undefined, classes: ['c0'] });
  expect(promptFor(form.options(), form.setup)).toBe('Choose at least two classes in Setup.');
});

test('undo retraces any sequence of changes and resets, and redo repeats it', async () => {
  const moves = [
    { label: 'site' },
    { label: undefined },
    { method: 'qda' },
    { method: 'lda' },
    { axes: 1 },
    { priors: 'equal' },
    { group: 'site' },
    { ignore: ['b'] },
    { validation: 'kfold', folds: 3 },
    { colours: [{ class: 'c0', colour: '#112233' }] },
  ];
  const normal = normals(2);
  const form = await formOf();
  const trail = [form.options()];
  for (let step = 0; step < 24; step++) {
    if (step === 12) form.chooser.reset();
    else form.chooser.change(moves[Math.floor(Math.abs(normal()) * 1000) % moves.length] as object);
    await form.settle();
    trail.push(form.options());
  }
  for (const [move, expected] of [
    ['undo', trail.toReversed().slice(1)],
    ['redo', trail.slice(1)],
  ] as const) {
    for (const options of expected) {
      form.chooser[move]();
      await form.settle();
      expect(form.options()).toEqual(options);
    }
  }
});

test('a late echo of an earlier change does not take back a later one', () => {
  const chooser = new Chooser(() => undefined);
  chooser.hear({});
  chooser.change({ method: 'qda' });
  chooser.change({ stepwise: true });
  chooser.hear({ method: 'qda' });
  expect(chooser.state!.options).toEqual({ method: 'qda', stepwise: true });
});
