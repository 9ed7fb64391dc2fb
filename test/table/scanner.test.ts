import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planMatching } from '../../src/table/infer/matching';
import { takeRows } from '../../src/table/text/sample';
import { TextWindow } from '../../src/table/text/window';
import { readPlan } from './read-plan';
import { inMemory } from './reader';

const dialectOf = (delimiter) => ({ delimiter: delimiter.charCodeAt(0), comments: false, arff: false });
const digits = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength });
const sign = fc.constantFrom('', '-');
const lineEnd = fc.constantFrom('\n', '\r\n', '\r');
const awkward = fc.string({
  unit: fc.constantFrom('a', 'é', '字', '1', ',', ';', '"', ' ', '\n', '\r\n'),
  maxLength: 5,
});
const quote = (cell) => (/^[aé字1]+$/.test(cell) ? cell : `"${cell.replaceAll('"', '""')}"`);

test('fields are those of csv-parse, whatever the size of the window', async () => {
  const row = fc.array(awkward, { maxLength: 3 }).map((cells) => [...cells, 'a']);
  const property = fc.asyncProperty(
    fc.array(row, { minLength: 1, maxLength: 4 }),
    fc.constantFrom(',', ';', '\t'),
    lineEnd,
    async (rows, delimiter, end) => {
      const content = rows.map((cells) => cells.map(quote).join(delimiter)).join(end);
      const expected = parse(content, { delimiter, record_delimiter: end, relax_column_count: true });
      const input = inMemory(content);
      for (let size = 1; size <= input.bytes.length + 1; size++) {
        const { head } = await takeRows(new TextWindow(input, null, 0, size), dialectOf(delimiter), 1, Infinity, 0);
        expect(head.map(({ cells }) => cells)).toEqual(expected);
      }
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test('rows are those of csv-parse, with a segment bound at every byte', async () => {
  const number = fc.oneof(
    digits(1, 4),
    fc.tuple(sign, digits(1, 3), digits(1, 7)).map(([minus, whole, fraction]) => `${minus}${whole}.${fraction}`),
  );
  const row = fc.tuple(number, awkward, number, fc.constantFrom('ash', 'elm', 'a\nb', 'x,"y"'));
  const wanted = {
    features: ['a', 'b'].map((name) => ({ name, column: name })),
    label: 'class',
    classes: [],
    echo: true,
  };
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 4 }), lineEnd, async (rows, end) => {
    const content = [['a', 'note', 'b', 'class'], ...rows]
      .map(([a, note, b, label]) => [a, quote(note), b, quote(label)].join(','))
      .join(end);
    const records = parse(content, { record_delimiter: end, from: 2 });
    const plan = await planMatching(inMemory(content), { decimal: 'point', delimiter: 'comma' }, wanted);
    const [whole] = plan.segments;
    const uncut = (await readPlan(plan)).rows;
    expect(uncut.map(({ values, label }) => [...values, label])).toEqual(
      records.map(([a, , b, label]) => [Number(a), Number(b), label]),
    );
    for (let bound = whole.start + 1; bound < whole.end; bound++) {
      const segments = [
        { ...whole, end: bound },
        { ...whole, start: bound, aligned: false, firstLine: 0 },
      ];
      expect((await readPlan({ ...plan, segments })).rows).toEqual(uncut);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
});
