import { TextDecoder } from '@exodus/bytes/encoding.js';
import type { Input } from '../../../contract/reading';
import type { ReadingOptions } from '../../../contract/reading-options';
import { classRank } from '../../infer/header-words';
import type { MemoryTable } from '../../read/storage';
import { cleanText, type Cell } from '../../values/cells';
import { NameIndex } from '../../values/names';
import { clockText } from '../clock';
import { Cursor } from '../cursor';
import type { BinaryFile } from '../format';
import { previewColumns } from '../in-memory';
import { checkCells, readWhole, refusingDamage } from '../limits';
import type { TablePreview } from '../preview';
import { expand, inflateBlocks, SYSTEM_MISSING } from './compression';
import { readDictionary, type Variable } from './dictionary';

const HEADER_BYTES = 176;
/** Types of print format. */
const DATES = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
const TIMES = [21, 25, 40];
/** Dates are seconds from 14 October 1582. */
const UNIX_EPOCH = 12_219_379_200;

export interface SavColumn {
  name: string;
  /** Null for a missing value, whether the system's or a declared code. */
  cells: Cell[];
  labels: Map<Cell, string>;
  isOrdered: boolean;
  isWeight: boolean;
}

/** A file's columns, with their codes as stored. `encoding` serves a file that declares none. */
export function parseSav(input: Input, bytes: Buffer, encoding = 'windows-1252'): SavColumn[] {
  const cursor = new Cursor(bytes, bytes[64] !== 0);
  const numberAt = (from: Buffer, at = 0): number =>
    cursor.littleEndian ? from.readDoubleLE(at) : from.readDoubleBE(at);
  cursor.take(72);
  const [compression, weightSlot, declaredRows] = [cursor.int32(), cursor.int32() - 1, cursor.int32()];
  const bias = numberAt(cursor.take(HEADER_BYTES - cursor.at));
  const dictionary = readDictionary(cursor);
  const decoder = new TextDecoder(dictionary.encoding ?? encoding);
  const textOf = (from: Buffer): string => decoder.decode(from).replaceAll('\0', '').trimEnd();

  const stored = compression === 2 ? inflateBlocks(cursor) : cursor.take(cursor.left);
  const data = compression === 0 ? stored : expand(cursor.within(stored), bias, (values) => checkCells(input, values));
  const caseBytes = 8 * dictionary.slots;
  const rows = declaredRows < 0 ? data.length / caseBytes : declaredRows;
  if (caseBytes === 0 || !Number.isInteger(rows) || rows * caseBytes > data.length) throw new RangeError();
  checkCells(input, rows * dictionary.slots);

  const stringAt = (at: number, width: number): string => {
    if (width <= 255) return textOf(data.subarray(at, at + width));
    // Each piece of a long string has 255 bytes and one of padding.
    const pieces = Array.from({ length: Math.ceil(width / 255) }, (_, piece) => at + 256 * piece);
    return textOf(
      Buffer.concat(
        pieces.map((start) => data.subarray(start, start + 255)),
        width,
      ),
    );
  };
  const columnOf = ({ name, width, slot, format, isOrdered, missing, missingRange, labels }: Variable): SavColumn => {
    if (8 * slot + width > caseBytes) throw new RangeError();
    const valueOf = (from: Buffer): string | number => (width > 0 ? textOf(from) : numberAt(from));
    const codes = new Set([SYSTEM_MISSING, ...missing.map(valueOf)]);
    const [low, high] = missingRange?.map(valueOf) ?? [];
    const [isDate, isTime] = [DATES.includes(format), TIMES.includes(format)];
    const cells = Array.from({ length: rows }, (_, row): Cell => {
      const at = row * caseBytes + 8 * slot;
      const value = width > 0 ? stringAt(at, width) : numberAt(data, at);
      if (codes.has(value) || (value >= low && value <= high)) return null;
      if (typeof value === 'string') return value;
      return isDate ? new Date(Math.round((value - UNIX_EPOCH) * 1000)) : isTime ? clockText(value) : value;
    });
    const pairs = labels.map(({ value, label }) => [valueOf(value), textOf(label)] as const);
    const valid = pairs.filter(([value, label]) => label !== '' && !codes.has(value));
    return { name: textOf(name), cells, labels: new Map(valid), isOrdered, isWeight: slot === weightSlot };
  };
  return dictionary.variables.map(columnOf);
}

/** Whether a column's labels name categories. Those of a rating scale, which several columns share, do not. */
function holdsCategories({ name, cells, labels, isOrdered }: SavColumn, sharers: number): boolean {
  if (cells.some((cell) => typeof cell === 'string')) return true;
  if (!cells.every((cell) => cell === null || labels.has(cell))) return false;
  return classRank(name) > 1 || (!isOrdered && sharers === 1);
}

/** Codes that have the same label stay apart. */
function labelled({ cells, labels }: SavColumn): Cell[] {
  const isAmbiguous = new Set(labels.values()).size < labels.size;
  return cells.map((cell) =>
    !labels.has(cell) ? cell : isAmbiguous ? `${labels.get(cell)} (${cell})` : labels.get(cell),
  );
}

export async function previewSav(
  { input, stamp }: BinaryFile,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview<MemoryTable>> {
  const all = await refusingDamage(input, 'an SPSS file', () =>
    parseSav(input, readWhole(input, stamp), options.encoding),
  );
  const header = all.map(({ name }) => cleanText(name));
  const label = options.label === undefined ? -1 : new NameIndex(header).find(options.label);
  const scales = all.map(({ labels }) => JSON.stringify([...labels]));
  const sharers = new Map<string, number>();
  for (const scale of scales) sharers.set(scale, (sharers.get(scale) ?? 0) + 1);
  const isNamed = all.map(
    (column, field) =>
      column.labels.size > 0 && (field === label || holdsCategories(column, sharers.get(scales[field])!)),
  );
  const columns = all.map((column, field) => (isNamed[field] ? labelled(column) : column.cells));
  const lines = columns[0].map((_, row) => row + 1);
  const preview = previewColumns(input, 'sav', header, { inMemory: true, columns, lines }, sampleScale);
  return {
    ...preview,
    decimal: 'point',
    weight: preview.names[all.findIndex(({ isWeight }) => isWeight)],
    coded: preview.names.filter((_, field) => all[field].labels.size > 0 && !isNamed[field]),
  };
}
