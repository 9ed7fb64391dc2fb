import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, linkSync, readdirSync, readFileSync, watch } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { sample, scratchFolder } from '../support/data';
import { CLI, cli, node, onWindows } from './run';

const scratch = scratchFolder();
const iris = sample('iris.csv').path;
const irisText = readFileSync(iris, 'utf8');
const accented = scratch('fleurs séchées.csv', irisText.replaceAll('setosa', 'sétosa'));
const unfinished = () => readdirSync(path.dirname(accented)).filter((name) => name.endsWith('.part'));
const textOf = (name: string) => readFileSync(scratch(name), 'utf8');

test('never writes over a source, under any of its names, and leaves nothing behind', () => {
  const source = scratch('source.csv', irisText);
  linkSync(source, scratch('alias.csv'));
  const targets = [source, scratch('alias.csv'), ...(onWindows ? [scratch('SOURCE.CSV')] : [])];
  for (const target of targets) expect(cli(source, '--rows', target).stderr).toMatch(/one of the files being analyzed/);
  expect([textOf('source.csv'), unfinished()]).toEqual([irisText, []]);
});

test('--output replaces its file with what would be printed, as UTF-8', () => {
  const { stdout } = cli(accented, '--code', 'python');
  expect(cli(accented, '--code', 'python', '--output', scratch('modèle.py', 'older')).stdout).toBe('');
  expect(textOf('modèle.py')).toBe(stdout);
  expect(stdout).toMatch(/^def /m);
});

test('CSV files start with the byte-order mark that Excel needs, and printed CSV does not', () => {
  cli(accented, '--rows', scratch('rows.csv'), '--save-model', scratch('model.json'));
  expect(textOf('rows.csv')).toMatch(/^\uFEFFline,[^]*sétosa/);
  const printed = cli('classify', scratch('model.json'), accented).stdout;
  cli('classify', scratch('model.json'), accented, '--output', scratch('classified.csv'));
  expect(printed).toMatch(/^sepal_length,[^]*sétosa/);
  expect(textOf('classified.csv')).toBe(`\uFEFF${printed}`);
});

test('one path for two outputs is refused, and nothing is written', () => {
  const { status, stderr } = cli(iris, '--rows', scratch('both'), '--save-model', `${scratch('both')}/../both`);
  expect([status, existsSync(scratch('both'))]).toEqual([2, false]);
  expect(stderr).toMatch(/--rows and --save-model both name/);
});

test('a language that cannot express the model refuses before any file is written', () => {
  const { status } = cli(iris, '--method', 'class-dependent', '--code', 'python', '--rows', scratch('never.csv'));
  expect([status, existsSync(scratch('never.csv'))]).toEqual([2, false]);
});

/** Runs the CLI while another process holds `target` open, as Excel would, and lets go after `holdMs`. */
function exportOverHeld(target: string, holdMs: number) {
  const holder = `
    const [cli, iris, target, holdMs] = process.argv.slice(1), fs = require('fs');
    const EXCLUSIVE = 0x10000000, held = fs.openSync(target, fs.constants.O_RDONLY | EXCLUSIVE);
    const child = require('child_process').spawn(process.execPath, [cli, iris, '--rows', target], { stdio: 'inherit' });
    child.on('exit', (status) => process.exit(status));
    const poll = setInterval(() => {
      if (!fs.readdirSync(require('path').dirname(target)).some((name) => name.endsWith('.part'))) return;
      clearInterval(poll);
      setTimeout(() => fs.closeSync(held), holdMs);
    }, 10);`;
  return node(['-e', holder.trim().replace(/\s+/g, ' '), CLI, iris, target, String(holdMs)]);
}

test.runIf(onWindows)('a file that another program holds is retried, and then named', () => {
  const { status, stderr } = exportOverHeld(scratch('held.csv', 'older'), 600_000);
  expect([status, textOf('held.csv'), unfinished()]).toEqual([2, 'older', []]);
  expect(stderr).toMatch(/held\.csv.*close it in the other program/);
  expect(exportOverHeld(scratch('held.csv'), 400).status).toBe(0);
  expect(textOf('held.csv')).toMatch(/^\uFEFFline,/);
});

test.skipIf(onWindows)('files are written although nobody reads the notices or the report', async () => {
  const child = spawn(process.execPath, [CLI, sample('penguins.csv').path, '--rows', scratch('piped.csv')]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(textOf('piped.csv').split('\n').length).toBeGreaterThan(342);
});

test.skipIf(onWindows)('Ctrl+C during an export leaves nothing behind', async () => {
  const long = scratch('long.csv', irisText + irisText.slice(irisText.indexOf('\n') + 1).repeat(3000));
  const child = spawn(process.execPath, [CLI, long, '--rows', scratch('stopped.csv')], { stdio: 'ignore' });
  const watcher = watch(
    path.dirname(long),
    (_, name) => name?.endsWith('.part') && child.kill('SIGINT') && watcher.close(),
  );
  expect(await once(child, 'exit')).toEqual([130, null]);
  expect([existsSync(scratch('stopped.csv')), unfinished()]).toEqual([false, []]);
});

test.runIf(onWindows)('the editor can open a file whose path has an accent and a percent sign', async () => {
  const [entry, outfile] = ['src/editor/files/open-on-windows.ts', scratch('open.cjs')];
  buildSync({ entryPoints: [entry], outfile, bundle: true, platform: 'node' });
  // A batch file stands for a report, since it can tell that it was opened.
  const report = scratch('résumé 100%.bat', '@echo opened> opened.txt\r\n@exit\r\n');
  const opener = 'require(process.argv[1]).openOnWindows(process.argv[2]).then(console.log)';
  expect(node(['-e', opener, outfile, report], path.dirname(report)).stdout).toMatch(/true/);
  await expect.poll(() => existsSync(scratch('opened.txt')), { timeout: 20_000 }).toBe(true);
});
