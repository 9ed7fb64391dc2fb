// Seeded tables for the benchmark. They are written once, into build/bench.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import path from 'node:path';

export const FOLDER = process.env.BENCH_DATA ?? path.resolve('build/bench');

const CELLS = {
  decimals: (value) => value.toFixed(6),
  digits: (value) => value.toPrecision(17),
  // Mostly zeros, like the margins of scanned digits.
  pixels: (value) => Math.max(0, Math.min(255, Math.round(110 * value - 70))),
};

/** Gaussian classes with a common factor, in random order, and the class last. Returns the file's path. */
export function tableFile({ rows, features, classes, cells = 'decimals' }) {
  const file = path.join(FOLDER, `${rows}x${features}-${classes}-${cells}.csv`);
  if (existsSync(file)) return file;
  let state = 20_270_101;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const spread = 2 / Math.sqrt(Math.min(features, 400));
  const means = Array.from({ length: classes }, () => Array.from({ length: features }, () => spread * normal()));
  mkdirSync(FOLDER, { recursive: true });
  const handle = openSync(`${file}.part`, 'w');
  let text = `${means[0].map((_, feature) => `x${feature + 1}`).join()},class\n`;
  for (let row = 0; row < rows; row++) {
    const index = Math.floor(uniform() * classes);
    const common = 0.5 * normal();
    text += `${means[index].map((mean) => CELLS[cells](mean + common + normal())).join()},c${index}\n`;
    if (text.length < 2 ** 20 && row < rows - 1) continue;
    writeSync(handle, text);
    text = '';
  }
  closeSync(handle);
  renameSync(`${file}.part`, file);
  return file;
}
