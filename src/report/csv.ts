import { csvCell } from '../contract/csv';
import type { Cell, Table } from './table';

function csvLine(cells: Cell[]): string {
  return `${cells.map((cell) => (typeof cell === 'string' ? csvCell(cell) : (cell ?? ''))).join(',')}\n`;
}

/** All of a table, with numbers at full precision and shares as fractions. An absent table gives its reason. */
export function tableCsv({ note, grid }: Table): string {
  if (!grid) return csvLine([note]);
  const { columns, rows } = grid('all');
  return [columns.map(({ title }) => title), ...rows].map(csvLine).join('');
}
