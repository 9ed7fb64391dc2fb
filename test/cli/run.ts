import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../support/data';

/** `npm run test:windows` names Windows' node.exe here, and programs then run on it under Wine. */
const { WINDOWS_NODE, WINE = 'wine' } = process.env;
export const onWindows = WINDOWS_NODE !== undefined || process.platform === 'win32';
export const CLI = path.resolve('dist/cli.js');

/** A path as the program under test spells it. Wine's drive Z: is the root. */
export const spelled = (file: string) =>
  WINDOWS_NODE && file.startsWith('/') ? `Z:${file.replaceAll('/', '\\')}` : file;

const streams = scratchFolder();

/** Runs Node to its end. Output goes through files, because Node under Wine cannot write to a Unix pipe. */
export function node(args: string[], cwd?: string) {
  const files = [streams('stdout', ''), streams('stderr', '')];
  const descriptors = files.map((file) => openSync(file, 'w'));
  const [program, ...first] = WINDOWS_NODE ? [WINE, WINDOWS_NODE] : [process.execPath];
  const { status, error } = spawnSync(program, [...first, ...args.map(spelled)], {
    cwd,
    stdio: ['ignore', ...descriptors],
  });
  descriptors.forEach((descriptor) => closeSync(descriptor));
  if (error) throw error;
  const [stdout, stderr] = files.map((file) => readFileSync(file, 'utf8'));
  return { status, stdout, stderr };
}

export const cli = (...args: string[]) => node([CLI, ...args]);

export function json(...args: string[]) {
  const { status, stdout, stderr } = cli(...args, '--json');
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
