import { addScaled } from '../../kernels/dense';
import { isFailedNumber, isMissing, isNoLabel, labelText, type Cell } from '../values/cells';
import { isCensored } from '../values/limits';
import { parseNumber } from '../values/numbers';
import { tally } from './tally';

/** The rows that share one value of a column. */
export interface ValueRows {
  count: number;
  /** The labelled ones by class, before any merge. */
  classes?: Map<string, number>;
  /** By class, the count, sum and sum of squares of each of a few features. */
  sums?: Map<string, Float64Array>;
}

const COUNTERS = [
  'rows',
  'blanks',
  'numbers',
  'fractions',
  'missing',
  'words',
  'dates',
  'steps',
  'rises',
  'falls',
  'ups',
  'downs',
] as const;

/**
 * What a column's cells are like, in bounded memory. `blanks` are cells without a label, and `missing` those without
 * a number. Of the `steps` from one number to the next, `ups` and `downs` are the `rises` and `falls` by exactly 1.
 */
export interface ColumnStatistics extends Record<(typeof COUNTERS)[number], number> {
  least: number;
  most: number;
  /**
   * Every value, or else those whose hash starts with `level` zero bits, each with all of its rows. That is a fair
   * sample which no order of the rows can change: see Gibbons (2001) on distinct sampling.
   */
  values: Map<string, ValueRows>;
  level: number;
}

/** A column as an index into `cells` for each row; -1 for a row that does not count. */
export interface CodedCells {
  codes: ArrayLike<number>;
  cells: Cell[];
  rows: number;
}

/** Twice the limit on classes, so that a class column is always counted whole. */
const MOST_VALUES = 2 ** 11;

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const TIME = String.raw`\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d:?\d\d))?`;
const DAY = String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d\d?[- ]${MONTH}[- ]\d{2,4}|${MONTH} \d\d?,? \d{4}`;
const DATE = new RegExp(`^(?:(?:${DAY})(?:[ t]${TIME})?|${TIME})$`, 'i');

/** What a clean text that is no plain number counts as; null for a failed calculation. */
export function kindOfText(text: string): 'missing' | 'dates' | 'numbers' | 'words' | null {
  if (isMissing(text)) return 'missing';
  if (DATE.test(text)) return 'dates';
  return isCensored(text) ? 'numbers' : isFailedNumber(text) ? null : 'words';
}

function levelOf(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return Math.clz32(Math.imul(hash, 0x85ebca6b));
}

function addValue(column: ColumnStatistics, text: string, added: ValueRows): void {
  const known = column.values.get(text);
  if (known) {
    known.count += added.count;
    for (const [label, count] of added.classes ?? []) tally((known.classes ??= new Map()), label, count);
    for (const [label, sums] of added.sums ?? []) {
      const before = (known.sums ??= new Map<string, Float64Array>()).get(label);
      if (before) addScaled(before, 1, sums);
      else known.sums.set(label, sums);
    }
  } else if (levelOf(text) >= column.level) {
    column.values.set(text, added);
    while (column.values.size > MOST_VALUES) thinTo(column, column.level + 1);
  }
}

function thinTo(column: ColumnStatistics, level: number): void {
  if (level <= column.level) return;
  column.level = level;
  for (const text of column.values.keys()) if (levelOf(text) < level) column.values.delete(text);
}

function countSteps(column: ColumnStatistics, { codes, rows }: CodedCells, numbers: number[]): void {
  let [steps, rises, falls, ups, downs, last] = [0, 0, 0, 0, 0, NaN];
  for (let row = 0; row < rows; row++) {
    const value = codes[row] < 0 ? NaN : numbers[codes[row]];
    if (Number.isNaN(value)) continue;
    const step = value - last;
    last = value;
    steps += Number(!Number.isNaN(step));
    rises += Number(step > 0);
    falls += Number(step < 0);
    ups += Number(step === 1);
    downs += Number(step === -1);
  }
  Object.assign(column, { steps, rises, falls, ups, downs });
}

function countCodes(codes: ArrayLike<number>, rows: number, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (let row = 0; row < rows; row++) if (codes[row] >= 0) counts[codes[row]]++;
  return counts;
}

/** `relate` may add to the rows of each cell what else is known of them. It is given null for those not sampled. */
export function columnStatistics(coded: CodedCells, relate?: (values: (ValueRows | null)[]) => void): ColumnStatistics {
  const { codes, cells, rows } = coded;
  const zeros = Object.fromEntries(COUNTERS.map((key) => [key, 0])) as Record<(typeof COUNTERS)[number], number>;
  const column: ColumnStatistics = { ...zeros, least: Infinity, most: -Infinity, values: new Map(), level: 0 };
  const counts = countCodes(codes, rows, cells.length);
  const texts = cells.map(labelText);
  const numbers = cells.map((cell) => parseNumber(cell));
  counts.forEach((count, code) => {
    if (count === 0) return;
    const value = numbers[code];
    const kind = Number.isNaN(value) ? kindOfText(texts[code]) : 'numbers';
    column.rows += count;
    if (kind) column[kind] += count;
    if (kind === 'missing' && isNoLabel(texts[code])) column.blanks += count;
    if (kind === 'numbers' && !Number.isInteger(value)) column.fractions += count;
    if (value < column.least) column.least = value;
    if (value > column.most) column.most = value;
    addValue(column, texts[code], { count });
  });
  if (column.numbers > 0) countSteps(column, coded, numbers);
  relate?.(texts.map((text) => column.values.get(text) ?? null));
  return column;
}

export function addColumnStatistics(total: ColumnStatistics, part: ColumnStatistics): void {
  for (const key of COUNTERS) total[key] += part[key];
  total.least = Math.min(total.least, part.least);
  total.most = Math.max(total.most, part.most);
  thinTo(total, part.level);
  for (const [text, rows] of part.values) addValue(total, text, rows);
}
