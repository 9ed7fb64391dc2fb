import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Window } from './window';

const STARTS = ['a/data.csv', 'a/x1.txt', 'a/x2.txt', 'b/data.csv'].map((path) => `file:///${path}`);
/** Which files are analyzed together. */
const SETS = [[0], [1, 2], [3]];
const set = fc.nat(SETS.length - 1);
const file = fc.nat(STARTS.length - 1);
const step = fc.record({
  action: fc.oneof(
    fc.record({ kind: fc.constantFrom('open', 'choose', 'close', 'command'), set }),
    fc.record({ kind: fc.constantFrom('type', 'save', 'rename', 'rename folder'), file }),
    fc.record({ kind: fc.constant('reload') }),
  ),
  /** Runs take two ticks, so the next step may overtake one. */
  ticks: fc.nat(3),
});

test('after any sequence of steps, a command on a file gets its analysis, of the present text and choices', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 40, size: 'max' }),
    fc.boolean(),
    async (steps, reruns) => {
      const window = new Window(Object.fromEntries(STARTS.map((uri) => [uri, `first text of ${uri}`])));
      window.rerunsUnasked = reruns;
      // What the user believes: where each file is, and the choices of each open set.
      let places = [...STARTS];
      const open = new Map<number, object>();
      const filesOf = (index: number) => SETS[index].map((each) => places[each]);
      const sessionOf = (index: number) => window.analyses.ofFile(filesOf(index).at(-1)!);
      const check = async (index: number) => {
        const expected = open.has(index)
          ? { read: filesOf(index).map((uri) => window.text(uri)), options: open.get(index) }
          : undefined;
        expect(await sessionOf(index)?.current()).toEqual(expected);
      };
      const rename = (from: string, to: string) => {
        places = places.map((uri) => (uri === from || uri.startsWith(`${from}/`) ? uri.replace(from, to) : uri));
        window.rename(from, to);
      };

      for (const [at, { action, ticks }] of steps.entries()) {
        const { kind, set, file } = action;
        if (kind === 'open') {
          window.analyses.open({ files: filesOf(set), options: open.get(set) ?? {} });
          open.set(set, open.get(set) ?? {});
        }
        if (kind === 'choose' && open.has(set))
          void sessionOf(set).run({ options: open.set(set, { seed: at }).get(set) });
        if (kind === 'close' && open.delete(set)) sessionOf(set).dispose();
        if (kind === 'command') await check(set);
        if (kind === 'type' || kind === 'save') window.edit(places[file], `text ${at}`, { save: kind === 'save' });
        if (kind === 'rename') rename(places[file], places[file].replace(/[^/]+$/, `${at}.csv`));
        if (kind === 'rename folder') rename(places[file].replace(/\/[^/]+$/, ''), `file:///${at}`);
        if (kind === 'reload') window.reload();
        for (let left = ticks; left > 0; left--) await tick();
        expect(new Set(window.analyses.all.map(({ title }) => title)).size).toBe(open.size);
        expect(window.analyses.all).toHaveLength(open.size);
      }
      for (const index of SETS.keys()) await check(index);
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 500 });
});

const [A, B, SAVED] = ['file:///siteA/data.csv', 'file:///siteB/data.csv', 'file:///out/study.lda.json'];
const newWindow = () => new Window({ [A]: 'species of A', [B]: 'species of B' });

test('namesakes are told apart by their folders, for as long as both are open', () => {
  const { analyses } = newWindow();
  const [first, second] = [A, B].map((uri) => analyses.open({ files: [uri] }));
  expect([first.title, second.title]).toEqual(['siteA/data.csv', 'siteB/data.csv']);
  first.dispose();
  expect(second.title).toBe('data.csv');
});

test('choices go with a file that is renamed while its panel is closed', async () => {
  const window = newWindow();
  const session = window.analyses.open({ files: [A], options: { method: 'qda' } });
  await session.idle();
  session.dispose();
  window.rename('file:///siteA', 'file:///north');
  const { options } = await window.analyses.open({ files: ['file:///north/data.csv'] }).current();
  expect(options).toEqual({ method: 'qda' });
});

test('a file renamed over another takes its place', async () => {
  const window = newWindow();
  window.analyses.open({ files: [A], options: { method: 'qda' } });
  window.analyses.open({ files: [B] });
  window.rename(A, B);
  expect(window.analyses.all).toHaveLength(1);
  expect(await window.analyses.ofFile(B).current()).toEqual({ read: ['species of A'], options: { method: 'qda' } });
});

test('remembered choices that no longer fit give way, and the user is told', async () => {
  const window = newWindow();
  const session = window.analyses.open({ files: [A], options: { label: 'species' } });
  await session.idle();
  session.dispose();
  window.edit(A, 'kind');
  expect((await window.analyses.open({ files: [A] }).current()).options).toEqual({});
  expect(window.told).toEqual([expect.stringMatching(/no longer fit.*"species"/)]);
});

test("the panel's choices stand until the saved analysis is edited", async () => {
  const window = newWindow();
  const saying = (options) => JSON.stringify({ files: [A], options });
  window.edit(SAVED, saying({ method: 'qda' }));
  const session = window.analyses.open({ files: [A], saved: SAVED, options: {} });
  expect((await session.current()).options).toEqual({ method: 'qda' });
  await session.run({ options: { folds: 5 } });
  await session.run();
  expect(session.result.options).toEqual({ folds: 5 });
  window.edit(SAVED, saying({ priors: 'equal' }), { save: false });
  await session.run();
  expect(session.result.options).toEqual({ priors: 'equal' });
});

test('a refused or cancelled analysis hands out no earlier result', async () => {
  const session = newWindow().analyses.open({ files: [A] });
  await session.idle();
  await session.run({ options: { label: 'colour' } });
  await expect(session.current()).rejects.toThrow(/No column "colour"/);
  await session.run({ options: {} });
  void session.run({ options: { method: 'qda' } });
  session.cancel();
  await expect(session.current()).rejects.toThrow(/was cancelled/);
});
