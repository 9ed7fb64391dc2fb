import type { ReadingOptions } from '../../../contract/reading-options';
import { previewColumns } from '../../formats/in-memory';
import type { FilePreview } from '../../formats/preview';
import { hasFewValues } from '../../infer/class-column';
import { Profile } from '../../infer/profile';
import type { MemoryTable } from '../../read/storage';
import type { Cell } from '../../values/cells';
import { isNumber, parseNumber } from '../../values/numbers';
import { areAlike, mayHoldClass, profileOf, tellingFields } from '../clues';
import { loadIntact } from '../loaded';
import { alignByKey, type Labels } from './join';

const MOST_LIST_LINES = 1;

/** The column that holds a row's only 1 among zeros; -1 for any other row. */
function hotField(row: Cell[]): number {
  const field = row.findIndex((cell) => parseNumber(cell) !== 0);
  return row.every((cell, at) => parseNumber(cell) === Number(at === field)) ? field : -1;
}

/** Whether a table has a column of 0 and 1 for each class. */
function isOneHot({ names, sample }: FilePreview): boolean {
  return names.length > 1 && sample.length > names.length && sample.every((row) => hotField(row) >= 0);
}

/** A table that is no more than a column or a line of a few repeated values, or their one-hot coding. */
export function isLabelList(preview: FilePreview): boolean {
  const { names, sample, header, coverage, estimatedRows } = preview;
  if (isOneHot(preview)) return true;
  const isLine = names.length > 1 && estimatedRows + Number(header !== null) === MOST_LIST_LINES;
  if (names.length > 1 && !isLine) return false;
  const column = new Profile('', isLine ? (header ?? sample[0]) : sample.map(([cell]) => cell));
  if (column.kind !== 'text' && !column.isWhole) return false;
  return column.counts.size < column.filled && (coverage !== 'all' || 1.5 * column.counts.size <= column.filled);
}

/** The classes are named by the header, or else numbered from 1. */
async function oneHotClasses(preview: FilePreview): Promise<MemoryTable> {
  const { columns, lines } = (await loadIntact(preview)).storage;
  const fields = lines.map((_, row) => hotField(columns.map((column) => column[row])));
  const classes = fields.map((field) => (field < 0 ? null : (preview.header?.[field] ?? field + 1)));
  return { inMemory: true, columns: [classes], lines };
}

function lineAsColumn({ header, sample }: FilePreview): MemoryTable {
  const cells = header ?? sample[0];
  return { inMemory: true, columns: [cells], lines: cells.map(() => 1) };
}

/** The labels in memory, with a sample to a row. */
export async function asLabels(preview: FilePreview, title: string): Promise<Labels> {
  if (preview.names.length === 1 || !isLabelList(preview)) return { title, table: await loadIntact(preview) };
  const storage = isOneHot(preview) ? await oneHotClasses(preview) : lineAsColumn(preview);
  return {
    title,
    table: {
      ...preview,
      ...previewColumns(preview.input, preview.format, null, storage, 1),
      header: null,
      grid: undefined,
    },
  };
}

function measurementsIn(preview: FilePreview): number {
  const profiles = tellingFields(preview).map((field) => profileOf(preview, field));
  return preview.names.length - profiles.filter((column) => column.kind !== 'number' || hasFewValues(column)).length;
}

/** Whether a table holds the classes of the rows of others, which it is unlike. */
export async function holdsLabelsOf(
  preview: FilePreview,
  data: FilePreview[],
  options: ReadingOptions,
): Promise<boolean> {
  if (isLabelList(preview))
    return (
      data.length === 1 &&
      !isLabelList(data[0]) &&
      data[0].estimatedRows * data[0].names.length > 1 &&
      !areLists(preview, data[0])
    );
  if (data.some((table) => areAlike(table, preview) && (table.header !== null) === (preview.header !== null)))
    return false;
  if (!mayHoldClass(preview)) return false;
  const isSmaller = measurementsIn(preview) < measurementsIn(data[0]) || !mayHoldClass(data[0]);
  if (!isSmaller) return false;
  const labels = await asLabels(preview, '');
  if (await alignByKey(data, labels, options, 1)) return true;
  // Row numbers beside the labels, or names that match nothing, still leave no other reading.
  return data.length === 1 && measurementsIn(preview) <= 1 && !mayHoldClass(data[0]) && !areAlike(preview, data[0]);
}

/** Two lists of numbers are two classes of one variable. */
function areLists(first: FilePreview, second: FilePreview): boolean {
  const isNumbers = (preview: FilePreview): boolean => preview.sample.every((row) => row.every(isNumber));
  const isOneShape =
    [first, second].every(({ names }) => names.length === 1) ||
    [first, second].every(({ estimatedRows }) => estimatedRows === 1);
  return (
    isOneShape &&
    isNumbers(first) &&
    first.sample.length > 0 &&
    (profileOf(second, 0).isWhole || first.estimatedRows !== second.estimatedRows)
  );
}
