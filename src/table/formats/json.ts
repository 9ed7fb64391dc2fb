import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/options';
import { grouped } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import { type Cell, cleanText } from '../values/cells';
import type { FilePreview } from '../source';
import { decode } from '../text/decode';
import { sampleText, type Text } from '../text/sample';
import { readHead } from '../text/stream';
import { emptyFile } from './empty';
import { glimpseGrid, glimpseHeld } from './held';
import { eachCell, isRecord, parseJson, recordOnLine } from './json-record';

const LARGEST_JSON = 2 ** 28;
const MOST_CELLS = 2 ** 26;

/** Records as columns, with the keys in order of appearance. */
function tabulate(input: Input, records: unknown[]): Map<string, Cell[]> {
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

function glimpseColumns(input: Input, columns: Map<string, Cell[]>, effort: number): FilePreview {
  if (columns.size === 0) throw emptyFile(input);
  const cells = [...columns.values()];
  const lines = cells[0].map((_, row) => row + 1);
  return glimpseHeld(
    input,
    'json',
    [...columns.keys()].map(cleanText),
    { kind: 'held', columns: cells, lines },
    effort,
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

async function glimpseDocument(text: Text, options: ReadingOptions, effort: number): Promise<FilePreview> {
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
    return glimpseGrid(input, 'json', rows as Cell[][], options.header, effort);
  }
  return glimpseColumns(input, tabulate(input, rows), effort);
}

/** JSON Lines where the text starts with whole records on lines of their own; otherwise one document. */
export async function glimpseJson(
  text: Text,
  head: Buffer,
  options: ReadingOptions,
  effort: number,
): Promise<FilePreview> {
  const { input, wrapping, start, firstLine } = text;
  const named = /\.(jsonl|ndjson)(\.gz)?$/i.test(input.name);
  const firstLines = head
    .toString()
    .split(/[\r\n]+/, 3)
    .map((line) => line.trim())
    .filter((line) => !line.startsWith('```'));
  if (!named && !(firstLines[1] && recordOnLine(firstLines[0]))) return glimpseDocument(text, options, effort);

  const { head: top, later, reach, recordBytes, length } = await sampleText(text, null, effort);
  const recordsIn = (rows: typeof top): object[] =>
    rows.map(({ cells }) => recordOnLine(cells[0])).filter((record) => record !== null);
  const first = recordsIn(top);
  if (top.length > 0 && 2 * first.length < top.length) return glimpseDocument(text, options, effort);
  const columns = tabulate(input, first.concat(recordsIn(later)));
  return {
    ...glimpseColumns(input, columns, Infinity),
    format: 'jsonl',
    adjacent: first.length,
    reach,
    estimatedRows: reach === 'all' ? top.length : Math.round(length / recordBytes),
    source: { kind: 'jsonl', keys: [...columns.keys()], wrapping, start, firstLine, recordBytes },
  };
}
