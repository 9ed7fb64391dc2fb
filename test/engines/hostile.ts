import { readFileSync } from 'node:fs';
import { csvOf, gaussianRows } from '../support/data';
import { scratch } from './engines';

export const LABEL = 'the "kind"; --';
export const CATEGORY = "site's `name`";
export const CLASSES = ["a'); DROP TABLE your_table; --", 'b\\', 'c """ ${spark.master} %s {0}', 'dé 猫 😀'];
export const FEATURES = ['x2', 'a"b\\', 'leaf.len [0]', '__proto__', 'select */ `x`\n) größe'];
const LEVELS = ['north', "o'er\\", 'côte'];

const quoted = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** The seeded four classes under names that would break careless code, with a text feature and untidy cells. */
function hostileTable(name, spoil) {
  const lines = readFileSync('test/reference/fixtures/unequal.csv', 'utf8').trim().split('\n').slice(1);
  const rows = lines.map((line, at) => {
    const cells = line.split(',');
    const label = CLASSES['abcd'.indexOf(cells.pop() || '?')] ?? '';
    const words = [LEVELS[(at * at + (at >> 2)) % 3], label];
    return [...cells, ...words.map((word) => [word, ` ${word} `, word.normalize('NFD')][at % 3])];
  });
  rows[3][1] = '';
  rows[8][0] = 'NaN';
  rows[13][2] = 'inf';
  rows[21][4] = 'approx 3';
  rows[27][5] = '';
  rows[30][6] = '?';
  rows[31][6] = 'NA';
  rows[32][6] = CLASSES[3].replaceAll(' ', '\u00a0');
  spoil(rows);
  const table = [[...FEATURES, CATEGORY, LABEL], ...rows];
  return scratch(name, table.map((cells) => `${cells.map(quoted).join(',')}\n`).join(''));
}

export const HOSTILE = hostileTable('hostile.csv', () => {});
export const HOSTILE_OPTIONS = { label: LABEL, include: [CATEGORY] };

/** New rows for its models: one has an unseen category, and one is far from every class. */
export const HOSTILE_NEW = hostileTable('hostile-new.csv', (rows) => {
  rows[40][5] = 'south';
  rows[41][0] = '4000';
});

/** Two classes, and two text features, in words that an engine's reader turns into booleans. */
export const YES_NO = scratch(
  'yes-no.csv',
  readFileSync('test/reference/fixtures/two.csv', 'utf8')
    .replace('class', 'student,owner,class')
    .replace(/,([ab]?)$(?=\n)/gm, (_, label, at) => {
      const words = [at % 3 ? 'Yes' : 'No', at % 5 > 1 ? 'TRUE' : 'FALSE', { a: 'no', b: 'yes' }[label] ?? ''];
      return `,${words}`;
    }),
);

/** Values that span many orders of magnitude, so that tuning chooses the log-like transform. */
export const SKEWED = scratch(
  'skewed.csv',
  csvOf(gaussianRows(2, [50, 50], 4, 1.5).map((row) => row.map((cell, at) => (at < 4 ? Math.exp(3 * cell) : cell)))),
);

/** Cells as a laboratory reports them: with units, a code for a missing value, and detection limits. */
export const LABORATORY = scratch(
  'laboratory.csv',
  csvOf(
    gaussianRows(5, [30, 30], 3).map((row, at) => {
      const [mass, zinc, lead] = row.slice(0, 3).map((value) => (value + 8).toFixed(2));
      const limit = { 3: '<LOD', 7: '<4', 11: 'b.d.l.', 12: '>12' }[at % 20];
      return [`${mass} kg`, at % 13 ? zinc : -999, limit ?? lead, row[3]];
    }),
  ),
);
