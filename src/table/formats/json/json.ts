import { LIMITS } from '../../../contract/limits';
import { Refusal } from '../../../contract/notice';
import type { ReadingOptions } from '../../../contract/reading-options';
import { grouped } from '../../../contract/phrases';
import type { Input } from '../../../contract/reading';
import { memoryReader } from '../../read/columns';
import type { MemoryTable } from '../../read/storage';
import { decode } from '../../text/decode';
import type { Text } from '../../text/sample';
import { readHead } from '../../text/stream';
import { type Cell, cleanText } from '../../values/cells';
import type { TextFormat } from '../format';
import { previewColumns, previewGrid } from '../in-memory';
import { emptyFile, type TablePreview } from '../preview';
import { eachCell, isRecord, parseJson } from './record';

const JSON_START = /^\s*(?:```\w*\s*)?(?:\[\s*[[{]|\{\s*")/;
const LARGEST_JSON = 2 ** 28;
const MOST_CELLS = 2 ** 26;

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

/** The rows of a document: a list, a list under some key, or one of the shapes that data frames are saved in. */
function rowsOf(document: unknown): unknown[] | null {
  if (Array.isArray(document)) return document;
  if (!isRecord(document)) return null;
  if (Array.isArray(document.columns) && Array.isArray(document.data) && document.data.every(Array.isArray)) {
    return [document.columns, ...document.data];
  }
  const entries = Object.entries(document);
  const lists = entries
    .map(([, value]) => value)
    .filter((value) => Array.isArray(value) && typeof value[0] === 'object' && value[0] !== null) as unknown[][];
  if (lists.length > 0) return lists.reduce((longest, list) => (list.length > longest.length ? list : longest));
  if (entries.length === 1) return rowsOf(entries[0][1]);
  if (entries.length === 0 || !entries.every(([, value]) => typeof value === 'object' && value !== null)) return null;
  const rowKeys = Object.keys(entries[0][1] as object);
  if (!rowKeys.every((key) => /^\d+$/.test(key))) return entries.map(([id, record]) => ({ id, ...(record as object) }));
  return rowKeys.map((row) =>
    Object.fromEntries(entries.map(([key, column]) => [key, (column as Record<string, unknown>)[row]])),
  );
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
  let document: unknown;
  try {
    document = parseJson(
      decode(bytes, text.start, bytes.length)
        .trim()
        .replace(/^```.*|```$/g, ''),
    );
  } catch (error) {
    throw new Refusal(`${input.name} is not valid JSON: ${(error as Error).message.replace(/\s+/g, ' ')}.`);
  }
  const rows = rowsOf(document);
  if (rows === null) throw new Refusal(`${input.name} holds no table. It needs a list of records, one for each row.`);
  if (
    rows.length > 0 &&
    rows.every((row) => Array.isArray(row) && row.every((cell) => cell === null || typeof cell !== 'object'))
  ) {
    return previewGrid(input, 'json', rows as Cell[][], options.header, sampleScale);
  }
  return previewRecords(input, tabulate(input, rows), sampleScale);
}

export const jsonFormat: TextFormat<MemoryTable> = {
  content: 'text',
  rowName: 'record',
  hasLines: false,
  detect: ({ input, head }) => /\.json(\.gz)?$/i.test(input.name) || JSON_START.test(head.toString('latin1')),
  preview: previewDocument,
  reader: memoryReader,
};
