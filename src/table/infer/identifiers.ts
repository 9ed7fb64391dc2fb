import type { IdentifierCause } from '../../contract/reading';
import { sum } from '../../kernels/dense';
import { tally } from '../diagnostics/tally';
import { parseNumber } from '../values/numbers';
import {
  classRank,
  idHeader,
  isDateHeader,
  isFoldHeader,
  isQuantityHeader,
  isRankHeader,
  isTimeHeader,
} from './header-words';
import type { Profile } from './profile';
import { isOrdered } from './profile';

const LEAST_RUN = 8;
const SHORT_RUN = 12;
const LONG_RUN = 21;
const LONGEST_NAME = 40;
const SPLIT =
  /^(?:train(?:ing)?|test(?:ing)?|val(?:id(?:ation)?)?|dev|hold[ -]?out|cal(?:ibration)?|eval|entrenamiento|prueba|apprentissage|entra[iî]nement|treino|teste|lernen|prüfen|validierung|validaci[oó]n|训练|测试|验证)(?:[ _]?set)?$/i;

export interface Position {
  leading: boolean;
  last: boolean;
  /** The table has a header, but this column's is blank. */
  nameless: boolean;
  headed: boolean;
  /** How many of the table's columns hold whole numbers that mostly differ. */
  wholeColumns: number;
}

/** A textbook's x may well be 1, 2, 3 ... */
const isLetter = (name: string): boolean => /^[a-z]\d?$/.test(name);

const commonDivisor = (a: number, b: number): number => (b > 0 ? commonDivisor(b, a % b) : a);

function sortedValues({ counts }: Profile): number[] {
  return [...counts.keys()]
    .map((text) => parseNumber(text))
    .filter((value) => !Number.isNaN(value))
    .sort((a, b) => a - b);
}

function quantile(sorted: number[], share: number): number {
  return sorted[Math.round(share * (sorted.length - 1))];
}

/** Whether sorted values lie further apart at their ends than in their middle. Measurements do, and tags do not. */
function hasTails(values: number[]): boolean {
  const gaps = values.slice(1).map((value, rank) => Math.log(value - values[rank]));
  // In a logistic bell, the gap at the quantile p is in proportion to 1 / (p (1 - p)).
  const bell = gaps.map((_, rank) => -Math.log((rank + 1) * (gaps.length - rank)));
  const [x, y] = [bell, gaps].map((each) => {
    const mean = sum(each) / each.length;
    return each.map((value) => value - mean);
  });
  const product = (a: number[], b: number[]): number => sum(a.map((value, rank) => value * b[rank]));
  const correlation = product(x, y) / Math.sqrt(product(x, x) * product(y, y));
  // Tags pass less than once in a hundred times.
  return correlation * Math.sqrt(gaps.length) > 2.4;
}

/** Counts up or down: by one, or with gaps and never a tie, and perhaps anew in each class or file. */
function runsInOrder(column: Profile, { last }: Position, least: number): boolean {
  const { numbers, steps, rises, falls, ups, downs } = column.statistics;
  if (numbers < least) return ups === steps && numbers >= SHORT_RUN && !isLetter(column.name);
  const [along, ones] = rises > falls ? [rises, ups] : [falls, downs];
  const restarts = Math.min(rises, falls);
  // A textbook sorts its few small numbers.
  const isLong = numbers >= LONG_RUN || (numbers >= SHORT_RUN && column.statistics.least >= 100);
  if (along === steps) return ones >= 0.9 * steps || (isLong && !hasTails(sortedValues(column)));
  if (
    numbers >= LONG_RUN &&
    along >= 0.9 * steps &&
    along + restarts >= (restarts > 0 ? 0.99 : 0.97) * steps &&
    column.isNearlyDistinct
  )
    return !hasTails(sortedValues(column));
  // Classes taken in turn restart too, but more often.
  return ones >= 0.8 * steps && column.distinct ** 2 > (last ? 10 : 2) * numbers;
}

/** A measurement that should repeat a value this often, and hardly does, is none. Of many `columns`, one may by chance. */
export function tellingRepeats(columns: number): number {
  return 6 + Math.log(columns);
}

/** An index in any order: its values fill their range, or repeat far less often than chance would have it. */
function isIndex(column: Profile, least: number, wholeColumns: number): boolean {
  const { numbers, least: from, most: to } = column.statistics;
  if (numbers < least || !column.isNearlyDistinct || isRankHeader(column.name)) return false;
  if (column.distinct === numbers && to - from + 1 === numbers && (from === 0 || from === 1)) return true;
  const values = sortedValues(column);
  const step = values.reduce((divisor, value) => commonDivisor(divisor, value - values[0]), 0);
  const expected = (step * values.length * numbers) / (4 * (quantile(values, 0.75) - quantile(values, 0.25)));
  const repeats = sum([...column.counts.values()]) - column.counts.size;
  return expected >= tellingRepeats(wholeColumns) && repeats <= expected / 20;
}

/** Whether long numbers were handed out and not measured: they come in series, or lie evenly, with no bell. */
function areSerials(column: Profile, { headed }: Position): boolean {
  const values = sortedValues(column);
  if (quantile(values, 0.1) < 10_000) return false;
  const [least, most] = [values[0], values[values.length - 1]];
  if (values.length < 30) return !headed || most - least < 0.05 * most;
  const logs = values.map(Math.log);
  const gaps = logs
    .slice(1)
    .map((log, index) => log - logs[index])
    .sort((a, b) => a - b);
  /** Kolmogorov's distance from a distribution, in units that do not depend on the number of values. */
  const distance = (shareBelow: (rank: number) => number): number =>
    Math.sqrt(values.length) *
    Math.max(...values.map((_, rank) => Math.abs(shareBelow(rank) - (rank + 0.5) / values.length)));
  const isEven = distance((rank) => (values[rank] - least) / (most - least)) < 1.4;
  if (isEven && most - least < 2.5 * (quantile(values, 0.75) - quantile(values, 0.25))) return true;
  // A logistic curve through the quartiles of the logarithms stands for any bell, skewed or not.
  const [centre, scale] = [quantile(logs, 0.5), (quantile(logs, 0.75) - quantile(logs, 0.25)) / Math.log(9)];
  const isBell =
    distance((rank) => 1 / (1 + Math.exp((centre - logs[rank]) / scale))) < 1.4 + 0.04 * Math.sqrt(values.length);
  const inSeries =
    quantile(gaps, 0.25) < 0.06 * quantile(gaps, 0.75) ||
    sum(gaps.slice(0, Math.floor(0.9 * gaps.length))) < 0.02 * sum(gaps);
  return !isBell && (inSeries || !headed || most > 100 * least);
}

/** Why a column keeps the books and is neither a feature nor the class; null if it does not. */
export function identifierCause(column: Profile, position: Position): IdentifierCause | null {
  const { leading, nameless } = position;
  const { name, kind } = column;
  if (column.skimmed) return null;
  const header = idHeader(name);
  if (kind === 'number' ? !column.isWhole && !(header === 'sure' && column.isMixed) : kind !== 'text') return null;
  const labels = [...column.counts.keys()];
  if (labels.length <= 100 && isFoldHeader(name) && (kind === 'text' || column.statistics.least <= 1)) return 'fold';
  if (header === 'sure') return 'id header';
  if (kind === 'text') {
    if (labels.length > 1 && labels.every((label) => SPLIT.test(label) || isFoldHeader(label)) && classRank(name) < 3)
      return 'fold';
    return column.isNearlyDistinct && !isFreeText(column) ? 'distinct text' : null;
  }
  if (isQuantityHeader(name)) return null;
  const least = leading && (nameless || !isLetter(name)) ? LEAST_RUN : LONG_RUN;
  const { ups, downs, steps } = column.statistics;
  if (runsInOrder(column, position, least))
    return 2 * Math.max(ups, downs) >= steps ? 'running number' : 'ordered numbers';
  if (column.isNearlyDistinct && header) return 'id header';
  if ((column.isNearlyDistinct && leading && nameless) || isIndex(column, least, position.wholeColumns))
    return 'row numbers';
  return leading && column.isNearlyDistinct && areSerials(column, position) ? 'long numbers' : null;
}

/** The share of a column's values that have the commonest number of rows. */
export function evenness(counts: Iterable<number>): number {
  const sizes = new Map<number, number>();
  for (const count of counts) tally(sizes, count);
  return Math.max(...sizes.values()) / sum([...sizes.values()]);
}

/** Whether a column's numbers, from 0 or 1 on, divide the rows as equally as can be, give or take `slack` rows. */
export function isInEqualParts({ counts, statistics: { least, most, numbers } }: Profile, slack = 1): boolean {
  const sizes = [...counts.values()];
  const isNumbered = (least === 0 || least === 1) && most - least + 1 === sizes.length;
  return isNumbered && numbers >= 8 * sizes.length && Math.max(...sizes) - Math.min(...sizes) <= slack;
}

/** Numbers from 0 or 1 on that are dealt out evenly, as folds and counters are. Classes can be so too. */
export function dealtCause(column: Profile): IdentifierCause | null {
  if (column.skimmed || !column.isWhole || isQuantityHeader(column.name)) return null;
  const { numbers, least, most, steps, rises, falls, ups } = column.statistics;
  const { distinct } = column;
  if (numbers < LONG_RUN || distinct < 3 || most - least + 1 > 1.1 * distinct) return null;
  const sizes = [...column.counts.values()];
  const fromStart = least === 0 || least === 1;
  // A design goes through its levels in runs, and again for each class.
  const isFactor = falls > 0 && 2 * (rises + falls) < steps;
  if ((distinct === 5 || distinct === 10) && isInEqualParts(column) && !isFactor) return 'fold';
  const restarts = fromStart && ups >= 0.95 * steps * (1 - 1 / distinct);
  // Ages or temperatures may be dealt evenly too, but they start elsewhere.
  return restarts ||
    ((fromStart || least >= 100) && distinct >= 12 && !column.isNearlyDistinct && evenness(sizes) >= 0.9)
    ? 'running number'
    : null;
}

export function isFreeText(column: Profile): boolean {
  const texts = [...column.counts.keys()];
  const wordy = texts.filter((text) => text.length > LONGEST_NAME || text.split(' ').length > 4);
  return column.kind === 'text' && wordy.length > texts.length / 2 && 2 * column.distinct > column.filled;
}

/** Seconds since 1970 that fall between 2001 and 2039, or their thousandths, millionths and so on. */
function isEpoch(value: number): boolean {
  return [1, 1e3, 1e6, 1e9].some((scale) => value >= 1e9 * scale && value < 2.2e9 * scale);
}

const COMPACT_DATE = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:\d{4}|\d{6})?$/;

/** Dates as text or cells, or as numbers: 20240131, a timestamp, or a clock that only runs on. */
export function isDate(column: Profile): boolean {
  const { kind, name, numbers, skimmed } = column;
  if (kind !== 'number' || numbers.length === 0) return kind === 'date';
  if (skimmed && numbers[0] <= 20_000) return false;
  if (numbers[0] > 20_000 && isDateHeader(name)) return true;
  const isStamp = (value: number): boolean => isEpoch(value) || (value > 1e7 && COMPACT_DATE.test(String(value)));
  if (numbers.length >= 5 && numbers.every(isStamp) && !isQuantityHeader(name)) return true;
  if (skimmed || column.isWhole || !isOrdered(numbers)) return false;
  const { steps, rises } = column.statistics;
  const ticksEvenly = numbers
    .slice(2, 5)
    .every((value, index) => Math.abs((value - numbers[index + 1]) / (numbers[1] - numbers[0]) - 1) < 1e-6);
  // A spreadsheet counts the days since 1900.
  const areDays = numbers[0] > 36_500 && numbers.at(-1)! < 55_000;
  return steps >= LONG_RUN && rises === steps && (isTimeHeader(name) || areDays || (ticksEvenly && !isLetter(name)));
}

/** Whole numbers that can all be years. */
export function holdsYears(column: Profile): boolean {
  if (column.skimmed || !column.isWhole) return false;
  const { least, most } = column.statistics;
  return least >= 1900 && most <= 2050 && !isQuantityHeader(column.name);
}
