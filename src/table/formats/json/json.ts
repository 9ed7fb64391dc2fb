import { LIMITS } from '../../../contract/limits';
import { Refusal } from '../../../contract/notice';
import { grouped } from '../../../contract/phrases';
import type { Input } from '../../../contract/reading';
import type { ReadingOptions } from '../../../contract/reading-options';
import { memoryReader } from '../../read/columns';
import type { MemoryTable } from '../../read/storage';
import { decode } from '../../text/decode';
import type { Text } from '../../text/sample';
import { readHead } from '../../text/stream';
import { cleanText, type Cell } from '../../values/cells';
import type { TextFormat } from '../format';
import { previewColumns, previewGrid } from '../in-memory';
import { MOST_CELLS } from '../limits';
import { emptyFile, type TablePreview } from '../preview';
import { eachCell, isRecord, parseJson } from './record';
import { linesOfValues } from './value-lines';

const JSON_START = /^\s*(?:```\w*\s*)?(?:\[\s*[[{]|\{\s*")/;
const LARGEST_JSON = 2 ** 28;
/** Finding the lines takes as long again, and VS Code shows extensions no larger document. */
const LARGEST_WITH_LINES = 50 * 2 ** 20;

/** Records as columns, with the keys in order of appearance. */
export function tabulate(input: Input, records: unknown[]): Map<string, Cell[]> {
  const columns = new Map<string, Cell[]>();
  records.forEach((record, row) => {
    if (typeof record !== 'object' || record === null) return;
    eachCell(record, (key, cell) => {
      if (!columns.has(key)) {
        if (columns.size > LIMITS.columns || columns.size * records.length > MOST_CELLS) {
          throw new Refusal(`${input.name} has too many different keys to be a table: over ${grouped(columns.size)}.`);
        }
        columns.set(key, new Array<Cell>(records.length).fill(null));
      }
      columns.get(key)![row] = cell;
    });
  });
  return columns;
}

export function previewRecords(
  input: Input,
  columns: Map<string, Cell[]>,
  sampleScale: number,
): TablePreview<MemoryTable> {
  if (columns.size === 0) throw emptyFile(input);
  const cells = [...columns.values()];
  const lines = cells[0].map((_, row) => row + 1);
  return previewColumns(
    input,
    'json',
    [...columns.keys()].map(cleanText),
    { inMemory: true, columns: cells, lines },
    sampleScale,
  );
}

/** pandas writes a record for each column, keyed by the rows' names. The other way round, each record is a row. */
function isByColumn(records: object[]): boolean {
  const keys = Object.keys(records[0]);
  if (keys.every((key) => /^\d+$/.test(key))) return true;
  const hasOneType = (values: unknown[]): boolean =>
    new Set(values.filter((value) => value !== null).map((value) => typeof value)).size <= 1;
  const mixedRecords = records.filter((record) => !hasOneType(Object.values(record))).length;
  const mixedKeys = keys.filter(
    (key) => !hasOneType(records.map((record) => (record as Record<string, unknown>)[key])),
  ).length;
  // A column has one type. Where all is numbers, the longer side is the rows.
  return (
    mixedKeys / keys.length - mixedRecords / records.length > 0 || (mixedRecords === 0 && keys.length > records.length)
  );
}

/** Takes the rows out of a document, or out of another of the same shape. */
type RowsOf = (document: never) => unknown[];
type Records = Record<string, Record<string, unknown>>;

/** Where a document has its rows: in a list, in a list under some key, or in one of the shapes that data frames are saved in. */
function findRows(document: unknown): RowsOf | null {
  // A list of bare values, such as labels, is one column.
  if (Array.isArray(document) && document.every((each) => each === null || typeof each !== 'object'))
    return (list: unknown[]) => list.map((value) => [value]);
  if (Array.isArray(document)) return (list: unknown[]) => list;
  if (!isRecord(document)) return null;
  if (Array.isArray(document.columns) && Array.isArray(document.data) && document.data.every(Array.isArray))
    return ({ columns, data }: Record<string, unknown[]>) => [columns, ...data];
  const entries = Object.entries(document);
  const [longest] = (entries as [string, unknown[]][])
    .filter(([, value]) => Array.isArray(value) && typeof value[0] === 'object' && value[0] !== null)
    .sort(([, a], [, b]) => b.length - a.length);
  const [key, value] = longest ?? (entries.length === 1 ? entries[0] : []);
  if (key !== undefined) {
    const inner = findRows(value);
    return inner && ((record: Record<string, never>) => inner(record[key]));
  }
  if (entries.length === 0 || !entries.every(([, each]) => typeof each === 'object' && each !== null)) return null;
  if (!isByColumn(Object.values(document as Records)))
    return (records: Records) => Object.entries(records).map(([id, record]) => ({ id, ...record }));
  const rowKeys = Object.keys(entries[0][1] as object);
  const isNamed = !rowKeys.every((row) => /^\d+$/.test(row));
  return (columns: Records) => {
    const named = Object.entries(columns);
    return rowKeys.map((row) =>
      Object.fromEntries([...(isNamed ? [['', row]] : []), ...named.map(([name, column]) => [name, column[row]])]),
    );
  };
}

/** Gives the rows and cells of a document that is spread over lines their true lines. */
function withLines(
  preview: TablePreview<MemoryTable>,
  rowLines: unknown[],
  keys: string[] | null,
): TablePreview<MemoryTable> {
  const { storage, input } = preview;
  const byKey = tabulate(
    input,
    storage.lines.map((record) => rowLines[record - 1]),
  );
  const cellLines = storage.columns.map((_, field) =>
    Uint32Array.from(byKey.get(keys?.[field] ?? `[${field + (storage.firstField ?? 0)}]`) ?? [], (line) =>
      typeof line === 'number' ? line : 0,
    ),
  );
  const lines = storage.lines.map((_, row) => cellLines.find((column) => column[row] > 0)?.[row] ?? 0);
  // Rows that share a line are better told by their numbers.
  if (new Set(lines).size < lines.length || lines.includes(0)) return preview;
  return { ...preview, storage: { ...storage, lines, cellLines } };
}

async function previewDocument(
  text: Text,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview<MemoryTable>> {
  const { input, wrapping, size } = text;
  const bytes = size > LARGEST_JSON ? null : await readHead(input, wrapping, wrapping ? LARGEST_JSON + 1 : size);
  if (bytes === null || bytes.length > LARGEST_JSON) {
    throw new Refusal(
      `${input.name} is over ${LARGEST_JSON / 2 ** 20} MB, the limit for one JSON document. JSON Lines has no limit.`,
    );
  }
  // A code fence goes, and its line stays.
  const source = decode(bytes, text.start, bytes.length)
    .trimEnd()
    .replace(/^(\s*)```.*|```$/g, '$1');
  let document: unknown;
  try {
    document = parseJson(source);
  } catch (error) {
    throw new Refusal(`${input.name} is not valid JSON: ${(error as Error).message.replace(/\s+/g, ' ')}.`);
  }
  const rowsOf = findRows(document);
  if (rowsOf === null) throw new Refusal(`${input.name} holds no table. It needs a list of records, one for each row.`);
  const rows = rowsOf(document as never);
  const isGrid =
    rows.length > 0 &&
    rows.every((row) => Array.isArray(row) && row.every((cell) => cell === null || typeof cell !== 'object'));
  const columns = isGrid ? null : tabulate(input, rows);
  const preview = columns
    ? previewRecords(input, columns, sampleScale)
    : previewGrid(input, 'json', rows as Cell[][], options.header, sampleScale);
  if (bytes.length > LARGEST_WITH_LINES || !/[\r\n]/.test(source)) return preview;
  return withLines(preview, rowsOf(linesOfValues(source) as never), columns && [...columns.keys()]);
}

export const jsonFormat: TextFormat<MemoryTable> = {
  content: 'text',
  rowName: 'record',
  hasLines: false,
  detect: ({ input, head }) => /\.json(\.gz)?$/i.test(input.name) || JSON_START.test(head.toString('latin1')),
  preview: previewDocument,
  reader: memoryReader,
};
