import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { Refusal } from '../../src/contract/notice';

/** Seeded standard normal numbers: Box-Muller on the Park-Miller generator. */
export function normals(seed) {
  let state = (Math.imul(seed + 1, 2654435761) >>> 1) % 2147483646 || 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** Rows of correlated features with the class last, the classes taking turns until each has its size. */
export function gaussianRows(seed, sizes, features, separation = 1) {
  const normal = normals(seed);
  const means = sizes.map(() => Array.from({ length: features }, () => separation * normal()));
  const rows = [];
  for (let turn = 0; turn < Math.max(...sizes); turn++) {
    sizes.forEach((size, index) => {
      const shared = normal();
      if (turn < size) rows.push([...means[index].map((mean) => mean + 0.6 * shared + normal()), `c${index}`]);
    });
  }
  return rows;
}

/** CSV with the columns x1, x2, ..., and then "class". */
export function csvOf(rows, header = [...rows[0].slice(1).map((_, index) => `x${index + 1}`), 'class']) {
  return `${[header, ...rows].map((row) => row.join()).join('\n')}\n`;
}

export const textInput = (text, name = 'data.csv') => ({ name, bytes: new TextEncoder().encode(text) });
export const fileInput = (file) => ({ name: path.basename(file), path: path.resolve(file) });
export const sample = (name) => fileInput(path.join('media/samples', name));

/** Analyzes CSV text, rows or an input. */
export function analyze(data, options = {}, analysis = new Analysis()) {
  const input = typeof data === 'string' ? textInput(data) : Array.isArray(data) ? textInput(csvOf(data)) : data;
  return analysis.run({ files: [input], options });
}

export async function refusalOf(promise) {
  const error = await promise.then(
    () => null,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(Refusal);
  return error.refused;
}

export const messagesOf = (result) => result.notices.map(({ message }) => message).join('\n');

/** Numbers, or nested lists of them, to `digits` decimals. */
export function near(expected, digits = 5) {
  return Array.isArray(expected) ? expected.map((each) => near(each, digits)) : expect.closeTo(expected, digits);
}

/** A folder that lasts for the test file. Returns a function that names a file in it, and writes it if given content. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'lda-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content?) => {
    const file = path.join(folder, name);
    if (content !== undefined) writeFileSync(file, content);
    return file;
  };
}

export const allFinite = (value) =>
  typeof value === 'number'
    ? Number.isFinite(value)
    : typeof value !== 'object' || !value || Object.values(value).every(allFinite);
