import { displayWidth } from './characters';
import { formatCell } from './numbers';
import type { Grid } from './table';

/** One very long name overhangs its column instead of widening every row. */
const WIDEST_COLUMN = 60;

/** A grid's header and rows as cells of equal width per column: text to the left, numbers to the right. */
export function alignedCells({ columns, rows }: Grid, escape: (text: string) => string): string[][] {
  const lines = [
    columns.map(({ title }) => escape(title)),
    ...rows.map((row) =>
      row.map((cell, at) => (typeof cell === 'string' ? escape(cell) : formatCell(cell, columns[at].format))),
    ),
  ];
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
