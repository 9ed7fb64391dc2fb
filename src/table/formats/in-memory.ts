import { counted } from '../../contract/phrases';
import type { Format, Input } from '../../contract/reading';
import { findHeading } from '../layout/header';
import { memoryReader } from '../read/columns';
import type { MemoryTable } from '../read/storage';
import { isBlank, type Cell } from '../values/cells';
import { uniqueNames } from '../values/names';
import type { BinaryFormat } from './format';
import { emptyFile, type TablePreview } from './preview';

const SAMPLE_CELLS = 2 ** 16;
const LEAST_SAMPLE_ROWS = 12;
const HEADING_ROWS = 200;

/** A binary format whose files are read whole. */
export function inMemoryFormat(
  detect: BinaryFormat['detect'],
  preview: BinaryFormat<MemoryTable>['preview'],
): BinaryFormat {
  return { content: 'binary', rowName: 'row', hasLines: false, detect, preview, reader: memoryReader };
}

/** The first rows, and as many again spread to the last. */
function sampledRows(rows: number, width: number, sampleScale: number): { indices: number[]; adjacent: number } {
  const half = Math.ceil((sampleScale * Math.max(LEAST_SAMPLE_ROWS, SAMPLE_CELLS / width)) / 2);
  if (rows <= 2 * half) return { indices: Array.from({ length: rows }, (_, row) => row), adjacent: rows };
  const spread = (index: number): number => half - 1 + Math.round(((rows - half) * (index - half + 1)) / half);
  return {
    indices: Array.from({ length: 2 * half }, (_, index) => (index < half ? index : spread(index))),
    adjacent: half,
  };
}

/** A preview of a table in memory. */
export function previewColumns(
  input: Input,
  format: Format,
  header: string[] | null,
  storage: MemoryTable,
  sampleScale: number,
): TablePreview<MemoryTable> {
  const { columns, lines } = storage;
  const { indices, adjacent } = sampledRows(lines.length, columns.length, sampleScale);
  return {
    input,
    format,
    layout: [],
    names: uniqueNames(header, columns.length),
    header,
    sample: indices.map((row) => columns.map((column) => column[row])),
    adjacent,
    coverage: indices.length === lines.length ? 'all' : 'spread',
    estimatedRows: lines.length,
    storage,
  };
}

/** A preview of a sheet of cells, which may have titles and blank margins. */
export function previewGrid(
  input: Input,
  format: Format,
  grid: Cell[][],
  header: boolean | undefined,
  sampleScale: number,
): TablePreview<MemoryTable> {
  const filled = grid.map((cells, index) => ({ cells, line: index + 1 })).filter(({ cells }) => !cells.every(isBlank));
  if (filled.length === 0) throw emptyFile(input);
  const left = filled.reduce(
    (least, { cells }) =>
      Math.min(
        least,
        cells.findIndex((cell) => !isBlank(cell)),
      ),
    Infinity,
  );
  const right = filled.reduce(
    (most, { cells }) => Math.max(most, cells.findLastIndex((cell) => !isBlank(cell)) + 1),
    0,
  );
  const width = right - left;
  const rows = filled.map(({ cells, line }) => ({
    cells:
      cells.length === width && left === 0 ? cells : Array.from({ length: width }, (_, field) => cells[left + field]),
    line,
  }));
  const heading = findHeading(rows.slice(0, HEADING_ROWS), width, header);
  const data = rows.slice(heading.firstData);
  const columns = Array.from({ length: width }, (_, field) => data.map(({ cells }) => cells[field]));
  const storage: MemoryTable = { inMemory: true, columns, lines: data.map(({ line }) => line), firstField: left };
  const skipped = heading.firstData - Number(heading.header !== null);
  const table = rows.slice(
    rows.findIndex(
      ({ cells }, index) => index >= heading.top || 2 * cells.filter((cell) => !isBlank(cell)).length > width,
    ),
  );
  return {
    ...previewColumns(input, format, heading.header, storage, sampleScale),
    skipped: skipped > 0 ? `${counted(skipped, 'row')} skipped above the data` : undefined,
    skippedRows: rows.slice(0, heading.firstData).filter((_, index) => !heading.header || index !== heading.top),
    units: heading.units,
    grid: {
      sampled: sampledRows(table.length, width, sampleScale).indices.map((row) => table[row]),
      all: async () => table.map(({ line, cells }) => ({ line, lead: cells[0], rest: cells.slice(1) })),
    },
  };
}
