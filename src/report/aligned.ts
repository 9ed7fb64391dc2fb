import { displayWidth } from './characters';
import { formatCell } from './numbers';
import type { Grid } from './table';

/** One very long name overhangs its column instead of widening every row. */
const WIDEST_COLUMN = 60;

/** How many characters follow the whole part of a number. */
function tailLength(number: string): number {
  return /\.\d+$/.exec(number)?.[0].length ?? 0;
}

/** Pads the measurements of a column so that their decimal points line up. One with an exponent stays to the right. */
function alignPoints(body: string[][], at: number): void {
  const plain = body.filter((line) => !line[at].includes('e'));
  const longest = plain.reduce((most, line) => Math.max(most, tailLength(line[at])), 0);
  for (const line of plain) line[at] += ' '.repeat(longest - tailLength(line[at]));
}

/** A grid's header and rows as cells of equal width per column: text to the left, numbers to the right. */
export function alignedCells({ columns, rows }: Grid, escape: (text: string) => string): string[][] {
  const lines = [
    columns.map(({ title }) => escape(title)),
    ...rows.map((row) =>
      row.map((cell, at) => (typeof cell === 'string' ? escape(cell) : formatCell(cell, columns[at].format))),
    ),
  ];
  columns.forEach(({ format }, at) => {
    if (format === 'number' || format === 'unitless') alignPoints(lines.slice(1), at);
  });
  const widths = columns.map((_, at) =>
    lines.reduce((widest, line) => Math.min(WIDEST_COLUMN, Math.max(widest, displayWidth(line[at]))), 1),
  );
  return lines.map((line) =>
    line.map((cell, at) => {
      const padding = ' '.repeat(Math.max(0, widths[at] - displayWidth(cell)));
      return columns[at].format === 'text' ? cell + padding : padding + cell;
    }),
  );
}
