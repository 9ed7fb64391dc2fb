import { expect, test } from 'vitest';
import { footWords } from '../../src/table/infer/foot-rows';
import { inMemory, read } from './reader';
import { random, text } from './samples';

// The first column sums to 25, with mean 5 and deviation 1.871. The second sums to 150, with mean 30 and deviation 15.811.
const DATA = [
  ['Aino', 3.5, 10],
  ['Eino', 2.5, 50],
  ['Ilma', 6.5, 20],
  ['Otso', 6, 40],
  ['Urho', 6.5, 30],
];

test.each([
  [[['Yhteensä', 25, 150]]],
  [
    [
      ['Suurin', 6.5, 50],
      ['Kaikki', 25, 150],
      ['Hajonta', 1.871, 15.811],
    ],
  ],
])('rows of statistics are left out under any word: %j', async (foot) => {
  const file = (name) => inMemory(text([['nimi', 'pituus', 'paino'], ...DATA, ...foot]), name);
  const { reading, notices } = await read([file('ash.csv'), file('elm.csv')]);
  expect(reading).toMatchObject({ used: 10, dropped: [{ cause: 'totals', count: 2 * foot.length }] });
  expect(notices.find(({ message }) => message.includes('summaries')).message).toContain(foot[0][0]);
});

test('a last row of data is not taken for the mean, even among ratings', () => {
  const { normal } = random(4);
  const ratings = () =>
    Array.from({ length: 12 }, (_, row) => ['abcdefghijkl'[row], ...[0, 0, 0].map(() => Math.round(3 + normal() / 2))]);
  expect(Array.from({ length: 300 }, ratings).flatMap(footWords)).toEqual([]);
});

test('codes of countries are no statistics', async () => {
  const rows = ['SD', 'SE', 'CV', 'FI', 'NO', 'DK', 'PL', 'PT', 'ES', 'IT'].map((code, row) => [
    code,
    Math.sin(row),
    row % 2,
  ]);
  expect((await read(text([['country', 'a', 'class'], ...rows]))).reading.used).toBe(10);
});
