import { expect, test } from 'vitest';
import { inMemory, read } from './reader';
import { CSV, HEADER, RECORDS, ROWS, text } from './samples';

test('dropped rows are counted by cause and column', async () => {
  const { reading } = await read(`${CSV}1,,3,ash\n1,NA,3,elm\n1,2,?,elm\n1,x,3,ash\n1,2\n1,2,3,oak\n9,9,9,Total\n`, {
    classes: ['ash', 'elm'],
  });
  expect(reading.dropped).toEqual([
    { cause: 'excluded class', reason: 'a class that is not analyzed', count: 1 },
    { cause: 'missing', reason: 'a missing value in "width"', count: 2 },
    { cause: 'missing', reason: 'a missing value in "mass"', count: 1 },
    { cause: 'not a number', reason: 'not a number in "width"', count: 1 },
    { cause: 'field count', reason: 'the wrong number of fields', count: 1 },
    { cause: 'totals', reason: 'a summary row', count: 1 },
  ]);
});

test('each column that is left out has a cause, and no other has', async () => {
  const rows = ROWS.map((row, index) => [`s${index}`, `2020-01-0${index + 1}`, ...row]);
  const { reading } = await read(text([['id', 'day', ...HEADER], ...rows]), { ignore: ['mass'] });
  const causes = reading.columns.map(({ cause }) => cause);
  expect(causes).toEqual(['id header', 'dates', undefined, undefined, 'by choice', undefined]);
});

test.each([
  ['a.jsonl', true, 'line 2', (records) => records.map((record) => JSON.stringify(record)).join('\n')],
  ['a.json', false, 'record 2', JSON.stringify],
])('a problem in %s is placed as that format counts rows', async (name, hasLines, where, save) => {
  const { reading } = await read(inMemory(save(RECORDS.with(1, { ...RECORDS[1], mass: null })), name));
  expect(reading.hasLines).toBe(hasLines);
  expect(reading.problems[0].message).toContain(`${name}, ${where}, column "mass"`);
});
