import type { IdentifierCause } from '../../contract/reading';
import { parseNumber } from '../values/numbers';
import { idHeader, isDateHeader, isQuantityHeader } from './header-words';
import type { Profile } from './profile';

const LEAST_RUN = 8;
const LONG_RUN = 21;
const LONGEST_NAME = 40;

/** Counts up by one, if with restarts or, in a leading column, with rows missing. */
function isRunningNumber(column: Profile, { adjacent, leading, last, nameless }: Position): boolean {
  const { cells, numbers } = column;
  // A textbook's x may well be 1, 2, 3 ...
  if (numbers.length < (leading && (nameless || !/^[a-z]\d?$/.test(column.name)) ? LEAST_RUN : LONG_RUN)) return false;
  const first = cells.slice(0, adjacent).map((cell) => parseNumber(cell));
  const ones = first.filter((value, index) => value === first[index - 1] + 1).length / (first.length - 1);
  const rises = numbers.every((value, index) => index === 0 || value > numbers[index - 1]);
  if (rises) return ones >= (leading && numbers.length >= LONG_RUN ? 0.5 : 0.9);
  // Classes taken in turn restart too, but more often.
  return !last && ones >= 0.9 && first.length >= LEAST_RUN && column.counts.size ** 2 > 4 * numbers.length;
}

export interface Position {
  leading: boolean;
  last: boolean;
  /** The table has a header, but this column's is blank. */
  nameless: boolean;
  /** How many of the sampled rows are consecutive. */
  adjacent: number;
}

/** Why a column is an identifier; null if it is not. */
export function identifierCause(column: Profile, position: Position): IdentifierCause | null {
  const { leading, nameless } = position;
  if (column.skimmed || (column.kind === 'number' ? !column.isWhole : column.kind !== 'text')) return null;
  const header = idHeader(column.name);
  if (header === 'sure') return 'id header';
  if (column.kind === 'text') {
    if (!column.isNearlyDistinct || isFreeText(column)) return null;
    return 'distinct text';
  }
  const measures = isQuantityHeader(column.name);
  if (!measures && isRunningNumber(column, position)) return 'running number';
  if (measures || !(leading || header) || !column.isNearlyDistinct) return null;
  if (header) return 'id header';
  if (nameless) return 'row numbers';
  const long = column.numbers.filter((value) => value >= 10_000).length;
  return long >= 0.9 * column.numbers.length ? 'long numbers' : null;
}

export function isFreeText(column: Profile): boolean {
  const texts = [...column.counts.keys()];
  const wordy = texts.filter((text) => text.length > LONGEST_NAME || text.split(' ').length > 4);
  return column.kind === 'text' && wordy.length > texts.length / 2 && 2 * texts.length > column.filled;
}

/** Dates as text or cells, or as whole numbers such as 20240131 under a header that says so. */
export function isDate(column: Profile): boolean {
  return (
    column.kind === 'date' || (column.kind === 'number' && column.numbers[0] > 20_000 && isDateHeader(column.name))
  );
}
