import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/contract/notice';
import { previewFile } from '../../src/table/formats/detect';
import { stampOf } from '../../src/table/io/bytes';
import { load } from '../../src/table/layout/loaded';
import { rawText } from '../../src/table/values/cells';
import { read } from '../table/reader';
import { input, scratch } from './engines';

const folder = scratch('formats');
mkdirSync(folder);
execFileSync(process.env.PYTHON ?? 'python3', ['test/engines/write_formats.py', folder]);
const EXPECTED = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
const fileNamed = (name) => input(join(folder, name));

const plain = (cell) =>
  cell instanceof Date ? rawText(cell) : typeof cell === 'bigint' ? Number(cell) : (cell ?? null);

/** Each table of a file, as pairs of a column's name and its cells. */
async function tablesOf(file) {
  const found = await previewFile(file, stampOf(file), {}, 1);
  const previews = Array.isArray(found)
    ? found.filter(({ empty }) => !empty).map((sheet) => [sheet.name, sheet.preview()])
    : [['', found]];
  const tables = {};
  for (const [name, preview] of previews) {
    const { header, storage } = await load(preview);
    tables[name] = storage.columns.map((cells, field) => [header?.[field] ?? null, Array.from(cells, plain)]);
  }
  return tables;
}

test.each(Object.keys(EXPECTED))('%s has the cells that the library that wrote it reads', async (name) => {
  // JSON has no negative zero.
  expect(JSON.parse(JSON.stringify(await tablesOf(fileNamed(name))))).toEqual(
    JSON.parse(JSON.stringify(EXPECTED[name])),
  );
});

test.each(['pandas.json', 'by-row.json', 'pandas.parquet', 'parts'])(
  "pandas' %s is read as its CSV is",
  async (name) => {
    const parts = (top) =>
      readdirSync(top, { recursive: true })
        .filter((part) => part.endsWith('.parquet'))
        .map((part) => input(join(top, part)));
    const rowsOf = async (files) => {
      const { features, rows } = await read(files);
      return [features, rows.map(({ name, label, values }) => String([name, label, values])).sort()];
    };
    expect(await rowsOf(name === 'parts' ? parts(join(folder, name)) : fileNamed(name))).toEqual(
      await rowsOf(fileNamed('frame.csv')),
    );
  },
);

test("SPSS's declared weight gives frequency weights", async () => {
  const { plan, features, rows } = await read(fileNamed('weighted.sav'));
  expect([plan.weights, features]).toEqual(['cases', ['size']]);
  expect(rows.map(({ weight }) => weight)).toEqual([3, 1, 4, 1, 5, 9]);
});

const FUZZED = [
  'plain.sav',
  'rows.sav',
  'zlib.zsav',
  'plain.mat',
  'packed.mat',
  'fortran.npy',
  'words.npy',
  'savez.npz',
];
const FUZZED_PARQUET = ['none', 'snappy', 'zstd', 'lz4', 'v2', 'delta'].map((name) => `${name}.parquet`);

test.each([...FUZZED, ...FUZZED_PARQUET, '1900.xlsx'])(
  'a damaged %s is read or refused, in little memory',
  async (name) => {
    const whole = readFileSync(join(folder, name));
    // Headers and footers hold the lengths, so they get most of the damage.
    const place = fc.oneof(
      fc.nat(whole.length),
      fc.nat(1500),
      fc.nat(1500).map((back) => Math.max(0, whole.length - back)),
    );
    const bytes = fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 2 }),
      fc.constantFrom([255, 255, 255, 127], [255, 255, 255, 255, 7], [0, 0, 0, 0]),
    );
    const damage = fc.record({
      edits: fc.array(fc.tuple(place, bytes), { minLength: 1, maxLength: 3 }),
      cut: fc.option(place, { freq: 2 }),
    });
    const before = process.resourceUsage().maxRSS;
    let refused = 0;
    for (const { edits, cut } of fc.sample(damage, { seed: 15, numRuns: Number(process.env.FUZZ_RUNS ?? 100) })) {
      const damaged = Buffer.from(whole);
      for (const [at, piece] of edits) Buffer.from(piece).copy(damaged, at % whole.length);
      await tablesOf({ name, bytes: damaged.subarray(0, cut && cut % 4 === 0 ? cut : undefined) }).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        expect(error.message).toContain(name);
        refused++;
      });
    }
    expect(refused).toBeGreaterThan(0);
    expect((process.resourceUsage().maxRSS - before) / 1024).toBeLessThan(400);
  },
);
