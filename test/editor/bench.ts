// Times the installed .vsix in a real editor: npm run bench:editor -- FILE...
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import installExtension from './harness/global-setup';
import { launch } from './harness/launch';
import { ROOT, sample } from './harness/project';
import { until } from './harness/until';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** Long enough for the editor to finish starting, or a panel to draw what is out of sight. */
const SETTLE_MS = 2000;
const EXPORTS = { 'Export Rows': 'rows.csv', 'Export Report': 'report.html', 'Save Model': 'saved.lda-model.json' };
const files = process.argv.slice(2).map((file) => path.resolve(file));
const iris = sample('iris.csv');
const slow = { format: 'lda-workbench-analysis', version: 1, files: ['long.csv'], options: { permutations: 100_000 } };

/** Runs in every frame, and notes when each task that paints on a canvas ends. */
const NOTE_PAINTS = `{
  const fill = CanvasRenderingContext2D.prototype.fill;
  let noting = false;
  window.paints = [];
  CanvasRenderingContext2D.prototype.fill = function (...args) {
    if (!noting) queueMicrotask(() => (paints.push(Date.now()), (noting = false)));
    noting = true;
    return fill.apply(this, args);
  };
}`;

/** Clicks the panel's Cancel, and gives the milliseconds until the panel says that the run has stopped. */
const TIME_CANCEL = `new Promise((resolve) => {
  const start = performance.now();
  const main = document.querySelector('main');
  new MutationObserver(() => main.ariaBusy === 'false' && resolve(performance.now() - start)).observe(main, { attributes: true });
  [...main.querySelectorAll('button')].find((button) => button.textContent === 'Cancel').click();
})`;

/** Starts a clock at the next change in the form, and stops it when the panel has the new answer. */
const TIME_CHANGE = `void (window.changed = new Promise((resolve) => {
  const main = document.querySelector('main');
  addEventListener('change', () => {
    const start = performance.now();
    new MutationObserver(() => main.ariaBusy === 'false' && resolve(performance.now() - start)).observe(main, { attributes: true });
  }, { capture: true, once: true });
}))`;

const samples = new Map<string, number[]>();
const record = (name: string, ms: number) => samples.set(name, [...(samples.get(name) ?? []), ms]);

async function startEditor() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  process.env.LDA_STOPWATCH_PORT = String((server.address() as AddressInfo).port);
  const connected = once(server, 'connection');
  const long = iris + iris.slice(iris.indexOf('\n') + 1).repeat(99);
  const folder = { 'iris.csv': iris, 'copy.csv': iris, 'long.csv': long, 'slow.lda.json': JSON.stringify(slow) };
  const code = await launch({ files: folder, companion: 'stopwatch', settings: { 'lda.rerunOnSave': false } });
  await code.page.context().addInitScript(NOTE_PAINTS);
  const [socket] = (await connected) as [Socket];
  server.close();
  const replies = createInterface(socket.on('error', () => undefined));

  async function order(name: string, argument?: string) {
    socket.write(`${JSON.stringify([name, argument])}\n`);
    return JSON.parse((await once(replies, 'line'))[0]);
  }
  return { code, order };
}

async function measureRound() {
  const { code, order } = await startEditor();
  async function timeToPlot(label: string, file: string, extraMs = 0) {
    const { start, end } = await order('analyze', file);
    // Looking for the panel costs time on the same cores, so it waits until the plot should be there.
    await sleep(SETTLE_MS);
    const panel = await code.panel();
    const painted = await until('a plot', () => panel.evaluate<number>(`paints.find((time) => time >= ${end})`));
    record(`${label}: command to result`, end - start + extraMs);
    record(`${label}: command to plot`, painted - start + extraMs);
    record(`${label}: host's longest block`, await order('longestBlock'));
  }

  async function timePriors(label: string) {
    const panel = await code.panel();
    await panel.getByRole('button', { name: 'Setup', exact: true }).press('Enter');
    for (const priors of ['equal', 'proportional']) {
      await sleep(SETTLE_MS);
      await panel.evaluate(TIME_CHANGE);
      await panel.getByLabel('Priors', { exact: true }).selectOption({ index: Number(priors === 'equal') });
      record(`${label}: change of priors`, await panel.evaluate<number>('window.changed'));
    }
  }

  /** From the key that confirms the file's name to the file's last write. */
  async function timeExports(label: string) {
    await code.page.evaluate(`addEventListener('keydown', () => (window.lastKey = Date.now()), true)`);
    for (const [command, name] of Object.entries(EXPORTS)) {
      const target = code.folder.path(`${label}.${name}`);
      await code.run(`LDA: ${command}`);
      await code.quickInput.enterPath(target);
      const written = await until(name, () => statSync(target, { throwIfNoEntry: false })?.mtimeMs);
      record(`${label}: ${command}`, written - (await code.page.evaluate<number>('window.lastKey')));
    }
  }

  try {
    await code.explorer.open('iris.csv');
    await sleep(SETTLE_MS);
    const activation = await order('activate');
    record('activation', activation);
    await timeToPlot('iris, first (with activation)', code.folder.path('iris.csv'), activation);
    // With the same rows there would be nothing to fit or draw anew.
    code.folder.write('iris.csv', iris.replace('5.1,3.5', '5.3,3.4'));
    await timeToPlot('iris, edited, again', code.folder.path('iris.csv'));
    await timeToPlot('iris, in a second panel', code.folder.path('copy.csv'));

    for (const file of files) {
      await order('closeAll');
      await timeToPlot(path.basename(file), file);
      const start = performance.now();
      execFileSync(process.execPath, [path.join(ROOT, 'dist', 'cli.js'), file], { stdio: 'ignore' });
      record(`${path.basename(file)}: the CLI`, performance.now() - start);
      if (!file.endsWith('.csv')) continue;
      await timePriors(path.basename(file));
      await timeExports(path.basename(file));
    }

    await order('closeAll');
    const cancelled = order('analyze', code.folder.path('slow.lda.json'));
    await sleep(SETTLE_MS);
    record('cancel', await (await code.panel()).evaluate<number>(TIME_CANCEL));
    await cancelled;
  } finally {
    await code.stop();
  }
}

await installExtension();
for (let round = 0; round < ROUNDS; round++) await measureRound();

console.log(`| Milliseconds, in ${ROUNDS} fresh windows | Median | Least | Most |\n|---|---|---|---|`);
for (const [name, times] of samples) {
  const sorted = times.map(Math.round).sort((first, second) => first - second);
  console.log(`| ${name} | ${sorted[sorted.length >> 1]} | ${sorted[0]} | ${sorted.at(-1)} |`);
}
