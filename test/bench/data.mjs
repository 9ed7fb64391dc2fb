// Seeded tables for the benchmark. They are written once, into build/bench.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import path from 'node:path';

export const FOLDER = process.env.BENCH_DATA ?? path.resolve('build/bench');
export const SEED = Number(process.env.BENCH_SEED ?? 1);

/** Uniform numbers that depend on the seed and on a table's shape. */
function uniforms({ rows, features }) {
  let state = 1 + ((SEED * 1_000_003 + rows * 31 + features) % 2147483646);
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  // Neighbouring seeds give neighbouring first numbers.
  for (let skipped = 0; skipped < 8; skipped++) next();
  return next;
}

/** A shape like the given one, with up to a fifth more or fewer rows and features, and other classes. */
export function varied(shape) {
  const uniform = uniforms(shape);
  const near = (count, share, step) => step * Math.round((count * (1 + share * (2 * uniform() - 1))) / step);
  const { rows, features, classes } = shape;
  return {
    ...shape,
    rows: near(rows, 0.2, 10 ** Math.floor(Math.log10(rows) - 1.5)),
    features: near(features, 0.2, 1),
    classes: near(classes, 0.4, 1),
  };
}

/** For each kind of cell, how a column of a given unit and origin writes a standard value. */
const CELLS = {
  decimals: (unit, origin) => {
    const decimals = Math.max(0, 5 - Math.floor(Math.log10(unit)));
    return (value) => (origin + unit * value).toFixed(decimals);
  },
  digits: (unit, origin) => (value) => (origin + unit * value).toPrecision(17),
  // Mostly zeros, like the margins of scanned digits.
  pixels: () => (value) => Math.max(0, Math.min(255, Math.round(110 * value - 70))),
};

/**
 * Gaussian classes with a common factor, in random order. The columns have units from 0.01 to 1,000, and the class is
 * first or last. Returns the file's path.
 */
export function tableFile({ rows, features, classes, cells = 'decimals' }) {
  const file = path.join(FOLDER, `${rows}x${features}-${classes}-${cells}-${SEED}.csv`);
  if (existsSync(file)) return file;
  const uniform = uniforms({ rows, features });
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const line = uniform() < 0.5 ? (values, label) => `${label},${values}\n` : (values, label) => `${values},${label}\n`;
  const writers = Array.from({ length: features }, () => {
    const unit = 10 ** (5 * uniform() - 2);
    return CELLS[cells](unit, uniform() < 0.5 ? 0 : 10 * unit * uniform());
  });
  const spread = 2 / Math.sqrt(Math.min(features, 400));
  const means = Array.from({ length: classes }, () => writers.map(() => spread * normal()));
  mkdirSync(FOLDER, { recursive: true });
  const handle = openSync(`${file}.part`, 'w');
  let text = line(writers.map((_, feature) => `x${feature + 1}`).join(), 'class');
  for (let row = 0; row < rows; row++) {
    const index = Math.floor(uniform() * classes);
    const common = 0.5 * normal();
    text += line(means[index].map((mean, feature) => writers[feature](mean + common + normal())).join(), `c${index}`);
    if (text.length < 2 ** 20 && row < rows - 1) continue;
    writeSync(handle, text);
    text = '';
  }
  closeSync(handle);
  renameSync(`${file}.part`, file);
  return file;
}
