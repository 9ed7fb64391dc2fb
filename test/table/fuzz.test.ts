import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/contract/notice';
import { inMemory, read } from './reader';
import { CSV, flipped, HEADER, RECORDS, ROWS, text } from './samples';

const SEEDS = [
  ['a.csv', CSV],
  ['a.csv', 'a,b\n1,x\n'],
  ['a.txt', `# note\n${text(ROWS, ' ')}`],
  ['a.tsv', text(flipped([HEADER, ...ROWS]), '\t')],
  ['a.csv', text([HEADER, ...ROWS], ';', '\r\n').replaceAll('.', ',')],
  ['a.json', JSON.stringify(RECORDS)],
  ['a.jsonl', RECORDS.map((record) => JSON.stringify(record)).join('\n')],
  ['a.arff', `@relation r\n${HEADER.map((name) => `@attribute ${name} real\n`).join('')}@data\n${text(ROWS)}`],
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

test('damaged files end in finite rows that add up, or in a refusal', async () => {
  const file = fc.tuple(fc.constantFrom(...SEEDS), fc.array(edit, { maxLength: 6 })).map(([[name, seed], edits]) => {
    const splice = (content, [at, cut, piece]) =>
      content.slice(0, at % (content.length + 1)) + piece + content.slice((at % (content.length + 1)) + cut);
    return [edits.reduce(splice, seed), name];
  });
  const property = fc.asyncProperty(
    fc.array(file, { minLength: 1, maxLength: 2 }),
    fc.oneof(fc.constant({}), options),
    async (files, chosen) => {
      try {
        const { reading, values, rows } = await read(
          files.map(([content, name]) => inMemory(content, name)),
          chosen,
        );
        expect(values.flat().every(Number.isFinite)).toBe(true);
        expect([reading.rows, reading.used + reading.unlabelled]).toEqual([rows.length, values.length]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        expect(error.message).not.toMatch(/undefined|\[object/);
      }
    },
  );
  await fc.assert(property, { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 2000) });
});
