import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const RUNS = Number(process.env.BENCH_RUNS ?? 3);
export const ours = (...args) => [process.execPath, 'dist/cli.js', ...args];
export const peer = (...args) => [process.env.PYTHON ?? 'python3', path.join(import.meta.dirname, 'peer.py'), ...args];

// Settings that pin OpenBLAS to an older processor would slow the peer, and extra certificates Node's start.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(OPENBLAS_|NODE_EXTRA_CA_CERTS)/.test(name)),
);

/** One whole process, with its output thrown away. GNU time gives the peak memory. */
export function runOnce(command) {
  const started = performance.now();
  const { status, stderr, error } = spawnSync('time', ['-f', 'peak %M', ...command], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error ?? stderr}`);
  const reported = (name) => Number(stderr.match(new RegExp(`^${name} (\\S+)$`, 'm'))?.[1]);
  return { seconds, work: reported('work'), megabytes: reported('peak') / 1024 };
}

/** Runs the commands in turn, again and again, and gives each one's medians. */
export function inTurn(commands, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () => commands.map(runOnce));
  const median = (index, key) => rounds.map((round) => round[index][key]).sort((a, b) => a - b)[runs >> 1];
  return commands.map((_, index) =>
    Object.fromEntries(['seconds', 'work', 'megabytes'].map((key) => [key, median(index, key)])),
  );
}

export const seconds = (value) => `${value.toFixed(2)} s`;
export const megabytes = (value) => `${Math.round(value)} MB`;
export const times = (value) => `${value.toFixed(1)}x`;
export const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(title, cells) {
  console.log(`\n${title}\n`);
  printRow(cells);
  printRow(cells.map(() => '---'));
}
