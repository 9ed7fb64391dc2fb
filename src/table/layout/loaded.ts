import { Refusal, type Notice } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import { previewColumns } from '../formats/in-memory';
import { SPARSE_FEATURE } from '../formats/libsvm';
import { checkCells } from '../formats/limits';
import type { FilePreview } from '../formats/preview';
import type { MemoryTable } from '../read/storage';
import type { DelimitedStorage } from '../text/read-delimited';
import { fitWidth } from '../text/scanner';
import { rawText, type Cell } from '../values/cells';
import { CLASS_COLUMN } from './clues';

/** A table whose cells are all at hand, so that columns can be added to it or changed. */
export type LoadedPreview = FilePreview & { storage: MemoryTable };

/** The data rows of delimited text, column by column. A column of plain numbers takes 8 bytes a cell. */
async function loadLines({ input, names, grid, storage }: FilePreview): Promise<MemoryTable> {
  const { dialect, firstLine } = storage as DelimitedStorage;
  const rows = (await grid!.all()).filter(({ line }) => line >= firstLine);
  checkCells(input, rows.length * names.length);
  const ragged = new Map<number, Cell[]>();
  rows.forEach((row, at) => {
    if (row.rest.length === names.length - 1) return;
    const typed = [row.lead, ...row.rest].map(rawText);
    const cells = fitWidth(typed, names.length, dialect);
    if (!cells) ragged.set(at, typed);
    rows[at] = {
      ...row,
      lead: (cells ?? typed)[0],
      rest: names.slice(1).map((_, field) => (cells ?? typed)[field + 1] ?? ''),
    };
  });
  const isNumeric = rows.every(({ rest }) => rest instanceof Float64Array);
  const others = names.slice(1).map(() => (isNumeric ? new Float64Array(rows.length) : new Array<Cell>(rows.length)));
  rows.forEach(({ rest }, row) => {
    for (let field = 0; field < others.length; field++) others[field][row] = rest[field];
  });
  return {
    inMemory: true,
    columns: [rows.map(({ lead }) => lead), ...others],
    lines: rows.map(({ line }) => line),
    ragged,
  };
}

export async function load(preview: FilePreview): Promise<LoadedPreview> {
  const { input, storage, names, estimatedRows, shapeError } = preview;
  if (storage.inMemory) return { ...preview, storage };
  if (shapeError) throw shapeError;
  // The estimate may be too high.
  checkCells(input, 0.8 * estimatedRows * names.length);
  return { ...preview, storage: await (preview.load?.() ?? loadLines(preview)) };
}

/** Loads a table of which no row can be spared: labels, or the points of one sample. */
export async function loadIntact(preview: FilePreview): Promise<LoadedPreview> {
  const table = await load(preview);
  for (const [row, { length }] of table.storage.ragged ?? []) {
    const line = table.storage.lines[row];
    throw new Refusal(
      `${table.input.name}, line ${line} has ${counted(length, 'field')} in place of ${table.names.length}. Correct the line.`,
      { place: { file: table.source, line } },
    );
  }
  return table;
}

/** The table with other columns. Any beyond its own are named by `added`. */
export function withColumns(
  table: LoadedPreview,
  columns: ArrayLike<Cell>[],
  added: string[],
  sampleScale: number,
): LoadedPreview {
  const { input, format, header, details } = table;
  const storage = { ...table.storage, columns };
  const { names, sample, adjacent, coverage, estimatedRows } = previewColumns(
    input,
    format,
    [...table.names, ...added],
    storage,
    sampleScale,
  );
  return {
    ...table,
    ...{ names, sample, adjacent, coverage, estimatedRows, storage },
    header: header && [...header, ...added],
    details: { ...details, reshaped: true },
    floats: undefined,
    grid: undefined,
  };
}

/** The table with one more column, which holds its classes. */
export function withClasses(table: LoadedPreview, classes: Cell[], sampleScale: number): LoadedPreview {
  const classed = withColumns(table, [...table.storage.columns, classes], [CLASS_COLUMN], sampleScale);
  return { ...classed, classColumns: classed.names.slice(-1) };
}

export function withNotices<Preview extends FilePreview>(preview: Preview, ...notices: Notice[]): Preview {
  return { ...preview, notices: [...(preview.notices ?? []), ...notices] };
}

/** A sparse table with those of the `wanted` columns that it never mentions, as zeros. */
export function withZeros(table: FilePreview, wanted: string[]): FilePreview {
  const { storage, names, omitsZeros, input } = table;
  if (!omitsZeros || !storage.inMemory) return table;
  const own = new Set(names);
  const absent = [...new Set(wanted)].filter((name) => !own.has(name) && name.startsWith(SPARSE_FEATURE));
  if (absent.length === 0) return table;
  checkCells(input, storage.lines.length * (names.length + absent.length));
  const zeros = new Float64Array(storage.lines.length);
  return withColumns({ ...table, storage }, [...storage.columns, ...absent.map(() => zeros)], absent, 1);
}
