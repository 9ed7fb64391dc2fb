import { type CellObject, type Range, read, SSF, utils, type WorkSheet } from '@e965/xlsx';
import { Refusal } from '../../../contract/notice';
import type { Format, Input } from '../../../contract/reading';
import type { ReadingOptions } from '../../../contract/reading-options';
import { keepingLatest } from '../../io/latest';
import { isBlank, type Cell } from '../../values/cells';
import { clockText } from '../clock';
import type { BinaryFile, Sheet } from '../format';
import { previewGrid } from '../in-memory';
import { checkCells, readWhole, refusingDamage } from '../limits';
import { checkedArchive } from './archive';

const DAY_SECONDS = 86_400;
/** The serial number of 1 January 1970, where days count from 1900 and from 1904. */
const UNIX_EPOCH = { 1900: 25_569, 1904: 24_107 };
const LAST_ROW = 2 ** 20;
/** A sheet may have this many places in its grid, or 16 for each value. */
const HARMLESS_CELLS = 2 ** 25;

/** Dates are numbers with a format. They are converted here, to the millisecond and in no time zone. */
function cellReader(epoch: number): (cell: CellObject) => Cell {
  const isDate = new Map<CellObject['z'], boolean>();
  return ({ t: type, v: value, z: format }) => {
    if (type === 'e' || type === 'z') return null;
    if (typeof value !== 'number' || format === undefined) return value;
    if (!isDate.has(format)) isDate.set(format, SSF.is_date(format) as boolean);
    if (!isDate.get(format)) return value;
    if (value < 1 || /\[[hms]+\]/i.test(String(format))) return clockText(value * DAY_SECONDS);
    // Excel counts a 29 February 1900.
    const days = value - epoch + Number(epoch === UNIX_EPOCH[1900] && value < 60);
    return new Date(Math.round(days * DAY_SECONDS * 1000));
  };
}

/** Gives every cell of a merged range its value. A title or a footnote, alone on its row, stays one cell. */
function fillMerged(input: Input, grid: Cell[][], width: number, merges: Range[]): void {
  let filled = 0;
  for (const { s: first, e: last } of merges) {
    const value = grid[first.r]?.[first.c];
    if (isBlank(value) || (first.r === last.r && grid[first.r].filter((cell) => !isBlank(cell)).length === 1)) continue;
    const [rows, end] = [grid.slice(first.r, last.r + 1), Math.min(last.c + 1, width)];
    checkCells(input, (filled += rows.length * Math.max(1, end - first.c)));
    for (const row of rows) for (let field = first.c; field < end && row.length > 0; field++) row[field] = value;
  }
}

function gridOf(input: Input, name: string, sheet: WorkSheet, readCell: (cell: CellObject) => Cell): Cell[][] {
  const rows = new Map<number, Cell[]>();
  let [height, width, values] = [0, 0, 0];
  // The library's arrays are sparse, and can be of any length.
  for (const [row, cells] of Object.entries<CellObject[]>(sheet['!data'] ?? {})) {
    const own: Cell[] = [];
    for (const field of Object.keys(cells).map(Number)) {
      const cell = readCell(cells[field]);
      if (cell === null || cell === undefined || cell === '' || !(field >= 0)) continue;
      own[field] = cell;
      values++;
    }
    if (own.length === 0) continue;
    rows.set(Number(row), own);
    [height, width] = [Math.max(height, Number(row) + 1), Math.max(width, own.length)];
  }
  if (height > LAST_ROW || height * width > Math.max(HARMLESS_CELLS, 16 * values)) {
    throw new Refusal(
      `${input.name} has a nearly blank sheet, "${name}", that reaches to column ${utils.encode_col(width - 1)} and ` +
        `row ${height}. Delete the stray cells, or save the table as CSV.`,
    );
  }
  const grid = Array.from({ length: height }, (_, row) => rows.get(row) ?? []);
  fillMerged(input, grid, width, sheet['!merges'] ?? []);
  return grid;
}

/** Parsing is slow, and each change of options previews the file again. */
const readGrids = keepingLatest((input, stamp) =>
  refusingDamage(input, 'a workbook', () => {
    const bytes = readWhole(input, stamp);
    const archive = bytes.toString('latin1', 0, 2) === 'PK' ? checkedArchive(input, bytes) : bytes;
    const { SheetNames, Sheets, Workbook } = read(Buffer.from(archive.buffer, archive.byteOffset, archive.length), {
      ...{ dense: true, cellNF: true, UTC: true },
      ...{ cellText: false, cellFormula: false, cellHTML: false },
    });
    const readCell = cellReader(UNIX_EPOCH[Workbook?.WBProps?.date1904 ? 1904 : 1900]);
    return SheetNames.map((name, index) => {
      // The library passes over a sheet that it cannot parse, and another would be analyzed in its place.
      if (!Sheets[name]) throw new Error(`its sheet "${name}" is damaged`);
      const grid = Sheets[name]['!type'] === 'chart' ? [] : gridOf(input, name, Sheets[name], readCell);
      return { name, hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden), grid };
    });
  }),
);

export async function workbookSheets(
  { input, stamp }: BinaryFile,
  format: Format,
  options: ReadingOptions,
  sampleScale: number,
): Promise<Sheet[]> {
  return (await readGrids(input, stamp)).map(({ name, hidden, grid }) => ({
    name,
    hidden,
    empty: grid.every((row) => row.every(isBlank)),
    preview: () => previewGrid(input, format, grid, options.header, sampleScale),
  }));
}
