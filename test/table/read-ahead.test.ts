import { expect, test } from 'vitest';
import { normals } from '../support/data';
import { read } from './reader';

test.each([
  [',', '\n'],
  [';', '\r\n'],
  ['\t', '\r'],
  ['   ', '\n'],
])('rows split by %j and %j keep their own values among comments, quotes and bad rows', async (delimiter, end) => {
  const normal = normals(1);
  const typed = () => Math.round(1000 * normal()) / 100;
  const lines = [['a', 'b', 'class', 'c', 'd'].join(delimiter)];
  const expected = [];
  for (let row = 0; row < 20_000; row++) {
    const [a, b, c, d] = Array.from({ length: 4 }, typed);
    const [cell, label] = row % 17 === 0 ? [`"x,; ""y"""`, 'x,; "y"'] : row % 5 === 0 ? ['"p"', 'p'] : ['q', 'q'];
    const cells = [a, b, cell, c, d];
    if (row % 211 === 100) lines.push(`# ${cells.join(delimiter)}`);
    else if (row % 223 === 100) lines.push('');
    else if (row % 227 === 100) lines.push(cells.slice(0, 4).join(delimiter));
    else if (row % 229 === 100) lines.push([...cells, 1].join(delimiter));
    else if (row % 233 === 100) lines.push(cells.with(row % 2 ? 1 : 3, 'NA').join(delimiter));
    else {
      lines.push(cells.join(delimiter));
      expected.push([a + 0, b + 0, c + 0, d + 0, label].join());
    }
  }
  const { values, labels } = await read(lines.join(end), { label: 'class', incomplete: 'drop' });
  expect(values.map((row, at) => [...row, labels[at]].join())).toEqual(expected);
});
