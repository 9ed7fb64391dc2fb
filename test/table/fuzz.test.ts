import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/contract/notice';
import { inMemory, read } from './reader';
import { CSV, flipped, HEADER, LABELS, RECORDS, ROWS, text, VALUES } from './samples';

/** The sample table in each text format. */
const TABLES = [
  ['a.csv', CSV],
  ['a.txt', `# note\n${text(ROWS, ' ')}`],
  ['a.tsv', text(flipped([HEADER, ...ROWS]), '\t')],
  ['a.csv', text([HEADER, ...ROWS], ';', '\r\n').replaceAll('.', ',')],
  ['a.json', JSON.stringify(RECORDS)],
  ['a.jsonl', RECORDS.map((record) => JSON.stringify(record)).join('\n')],
  ['a.arff', `@relation r\n${HEADER.map((name) => `@attribute ${name} real\n`).join('')}@data\n${text(ROWS)}`],
];
const SEEDS = [
  ...TABLES,
  ['a.csv', 'a,b\n1,x\n'],
  ['a.arff', '@relation r\n@attribute a real\n@attribute c {x,y}\n@data\n{0 1}\n{0 2,1 y}\n{0 4}\n'],
];
const PIECES = [
  ...'"\',;\t| \n\r#%{}[]:.-e\\\0é',
  '""',
  '```',
  'NA',
  '1e999',
  'sep=',
  'null',
  '\ufeff',
  '9'.repeat(30),
  '',
];
const edit = fc.tuple(fc.nat(600), fc.oneof(fc.nat(3), fc.nat(600)), fc.constantFrom(...PIECES));
const options = fc.record(
  {
    transpose: fc.boolean(),
    header: fc.boolean(),
    label: fc.constantFrom('1', '4'),
    include: fc.constant(['2']),
    group: fc.constant('3'),
  },
  { requiredKeys: [] },
);

const RUNS = Number(process.env.FUZZ_RUNS ?? 2000);

function damaged(seed, edits) {
  return edits.reduce((content, [at, cut, piece]) => {
    const start = at % (content.length + 1);
    return content.slice(0, start) + piece + content.slice(start + cut);
  }, seed);
}

/** Checks that the files give finite rows that add up, or a refusal. Returns whether any row was used. */
async function yieldsRows(inputs, chosen) {
  try {
    const { reading, values, rows } = await read(inputs, chosen);
    const isValid = (row) =>
      row.values.every((value) => Number.isFinite(value) || (row.incomplete && Number.isNaN(value)));
    expect(rows.every(isValid)).toBe(true);
    expect([reading.rows, reading.used + reading.unlabelled]).toEqual([rows.length, values.length]);
    return reading.used > 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.message).not.toMatch(/undefined|\[object/);
    return false;
  }
}

test.each(TABLES)('table %# (%s) is read exactly, and often still read after a small slip', async (name, seed) => {
  expect(await read(inMemory(seed, name))).toMatchObject({ values: VALUES, labels: LABELS });
  const slips = fc.sample(fc.tuple(fc.nat(600), fc.nat(1), fc.constantFrom(...PIECES)), { seed: 8, numRuns: 60 });
  let accepted = 0;
  for (const slip of slips) if (await yieldsRows(inMemory(damaged(seed, [slip]), name), {})) accepted++;
  // One JSON document is lost to any slip in its syntax, while other formats should lose only a row.
  expect(accepted / slips.length).toBeGreaterThan(name === 'a.json' ? 0.25 : 0.5);
});

test('damaged files end in finite rows that add up, or in a refusal', async () => {
  const file = fc
    .tuple(fc.constantFrom(...SEEDS), fc.array(edit, { maxLength: 6 }))
    .map(([[name, seed], edits]) => [damaged(seed, edits), name]);
  let accepted = 0;
  const property = fc.asyncProperty(
    fc.array(file, { minLength: 1, maxLength: 2 }),
    fc.oneof(fc.constant({}), options),
    async (files, chosen) => {
      const inputs = files.map(([content, name]) => inMemory(content, name));
      if (await yieldsRows(inputs, chosen)) accepted++;
    },
  );
  await fc.assert(property, { seed: 8, numRuns: RUNS });
  // Refusing everything would satisfy the property.
  expect(accepted).toBeGreaterThan(RUNS / 10);
});
