import type { Column } from '../../contract/reading';
import { tally } from '../diagnostics/statistics';
import { type Cell, cleanText, isFailedNumber, isMissing, isNoLabel } from '../values/cells';
import { isWord, markEvidence, type MarkEvidence, parseNumber, unitOf, withoutUnit } from '../values/numbers';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const TIME = String.raw`\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|[+-]\d\d:?\d\d))?`;
const DAY = String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d\d?[- ]${MONTH}[- ]\d{2,4}|${MONTH} \d\d?,? \d{4}`;
const DATE = new RegExp(`^(?:(?:${DAY})(?:[ t]${TIME})?|${TIME})$`, 'i');
/** The decimal mark is judged on this many of a column's numbers, unless they only hint at it. */
const ENOUGH_EVIDENCE = 3;
const MOST_SLIPS = 6;

/** What a column's sampled cells are like. */
export class Profile {
  kind: Column['kind'];
  /** The cells that are numbers, in order. */
  readonly numbers: number[] = [];
  /** How many cells mark a missing value. */
  readonly missing: number = 0;
  /** What follows every number in the file, such as "mm". The cells here are without it. */
  unit?: string;
  private tallied?: Map<string, number>;

  constructor(
    readonly name: string,
    readonly cells: Cell[],
    /** Few rows or none were sampled, as it is plainly numeric. */
    readonly skimmed = false,
  ) {
    let [words, dates] = [0, 0];
    for (const cell of cells) {
      const value = parseNumber(cell);
      if (!Number.isNaN(value)) {
        this.numbers.push(value);
        continue;
      }
      const text = cleanText(cell);
      if (isMissing(text)) this.missing++;
      else if (DATE.test(text)) dates++;
      else if (!isFailedNumber(text)) words++;
    }
    // "None" and "-" are missing values among numbers, but can make up a column of classes by themselves.
    if (this.numbers.length + words + dates === 0 && cells.length > 0)
      this.kind = this.counts.size > 1 ? 'text' : 'empty';
    else if (this.numbers.length >= words + dates) this.kind = 'number';
    else this.kind = dates > words ? 'date' : 'text';
  }

  /** Rows by value, without the missing values. */
  get counts(): Map<string, number> {
    if (this.tallied) return this.tallied;
    const counts = new Map<string, number>();
    for (const cell of this.cells) tally(counts, cleanText(cell));
    for (const text of counts.keys()) if (isNoLabel(text)) counts.delete(text);
    return (this.tallied = counts);
  }

  get filled(): number {
    return [...this.counts.values()].reduce((sum, count) => sum + count, 0);
  }

  /** More words than slips would explain, as in ticket numbers. */
  get isMixed(): boolean {
    if (this.cells.length - this.numbers.length - this.missing <= this.numbers.length / 5) return false;
    return new Set(this.cells.filter(isWord)).size >= MOST_SLIPS;
  }

  get isWhole(): boolean {
    return this.kind === 'number' && this.numbers.every(Number.isInteger);
  }

  get isNearlyDistinct(): boolean {
    return this.counts.size >= Math.max(3, 0.85 * this.filled);
  }

  /** What the numbers show of their decimal mark, with a cell that shows it. */
  evidence(): { mark: MarkEvidence; cell: string } | null {
    const votes = new Map<MarkEvidence, string[]>();
    for (const cell of this.kind === 'number' ? this.cells : []) {
      const mark = markEvidence(cell);
      if (mark === null) continue;
      const cells = votes.get(mark) ?? [];
      votes.set(mark, cells);
      if (cells.push(cell as string) === ENOUGH_EVIDENCE && mark.length === 1) break;
    }
    const count = (mark: MarkEvidence): number => votes.get(mark)?.length ?? 0;
    const mark = (count(',') > count('.') ? ([','] as const) : (['.', 'comma?', 'point?'] as const)).find((each) =>
      votes.has(each),
    );
    return mark ? { mark, cell: votes.get(mark)![0] } : null;
  }
}

/** Whether a column would cost more rows than it is worth. */
export function isMostlyEmpty(rows: number, missing: number, unusable: number): boolean {
  return missing > rows / 2 || unusable > 0.8 * rows;
}

/** A column of many different amounts of one unit is numeric. A few, such as doses, may be classes. */
function withoutCommonUnit(column: Profile): Profile {
  if (column.kind !== 'text' || column.counts.size < Math.min(10, 0.6 * column.filled)) return column;
  const unit = unitOf(column.cells.find(isWord));
  if (unit === undefined) return column;
  const bare = new Profile(
    column.name,
    column.cells.map((cell) => withoutUnit(cell, unit)),
  );
  if (bare.numbers.length < 0.8 * column.filled) return column;
  bare.unit = unit;
  return bare;
}

const MOST_CELLS = 2 ** 13;
const MOST_UNSKIMMED = 48;
const EDGE_COLUMNS = 3;

/** Classes and identifiers without a telling header stand near a table's edges. */
export function isInner(field: number, width: number): boolean {
  return field >= EDGE_COLUMNS && field < width - EDGE_COLUMNS;
}

/** Profiles every column. In a wide table, inner columns that start with numbers are only skimmed. */
export function profileColumns(
  names: string[],
  sample: Cell[][],
  matters: (field: number) => boolean,
  floats?: Set<string>,
): Profile[] {
  const depth = Math.max(3, Math.floor(MOST_CELLS / names.length));
  const step = (sample.length - 1) / (depth - 1);
  const few =
    names.length > MOST_UNSKIMMED && sample.length > depth
      ? Array.from({ length: depth }, (_, index) => sample[Math.round(index * step)])
      : null;
  return names.map((name, field) => {
    if (floats?.has(name)) return new Profile(name, [], true);
    if (few && isInner(field, names.length) && !matters(field)) {
      const skimmed = new Profile(
        name,
        few.map((row) => row[field]),
        true,
      );
      if (skimmed.numbers.length === depth) return skimmed;
    }
    return withoutCommonUnit(
      new Profile(
        name,
        sample.map((row) => row[field]),
      ),
    );
  });
}
