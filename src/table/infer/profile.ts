import type { Column } from '../../contract/reading';
import { sum } from '../../kernels/dense';
import { columnStatistics, type ColumnStatistics } from '../diagnostics/column-statistics';
import { CellCoder } from '../read/text-columns';
import { isNoLabel, type Cell } from '../values/cells';
import { isCensored, isUpperLimit } from '../values/limits';
import { isWord, markEvidence, parseNumber, unitOf, withoutUnit, type MarkEvidence } from '../values/numbers';

/** The decimal mark is judged on this many of a column's numbers, unless they only hint at it. */
const ENOUGH_EVIDENCE = 3;
/** One sure sign of a mark is a slip if this many numbers hint at the other. */
const HINTS_PER_SLIP = 5;
const MOST_SLIPS = 6;
const MOST_RANGES = 20;

/** What a column is like: in the sampled `cells`, or in every row once a pass has taken its statistics. */
export class Profile {
  kind: Column['kind'];
  /** The sampled cells that are numbers, in order. */
  readonly numbers: number[] = [];
  /** What follows every number in the file, such as "mm". The cells here are without it. */
  unit?: string;
  /** What a row of units below the header says. */
  unitAbove?: string;
  /** Of a skimmed column of whole numbers that showed no repeat, how far apart they lie. */
  distinctSpan = Infinity;
  private tallied?: Map<string, number>;

  constructor(
    readonly name: string,
    readonly cells: Cell[],
    /** Few rows or none were sampled, as it is plainly numeric. */
    readonly skimmed = false,
    private taken?: ColumnStatistics,
  ) {
    for (const cell of cells) {
      const value = parseNumber(cell);
      if (!Number.isNaN(value)) this.numbers.push(value);
    }
    this.kind = 'number';
    if (!taken && this.numbers.length === cells.length) return;
    const { numbers, words, dates } = this.statistics;
    // "None" and "-" are missing values among numbers, but can make up a column of classes by themselves.
    if (numbers + words + dates === 0) this.kind = this.counts.size > 1 ? 'text' : 'empty';
    else if (numbers < words + dates) this.kind = dates > words ? 'date' : 'text';
    else if (this.holdsRanges()) this.kind = 'text';
  }

  /** Whether "<25" is one range among others, such as "25-35" and ">35", and no detection limit. */
  private holdsRanges(): boolean {
    const { numbers, words, least, most, values } = this.statistics;
    if (values.size > MOST_RANGES) return false;
    const limits = [...this.counts].filter(([text]) => isCensored(text));
    const isTwoSided = new Set(limits.map(([text]) => isUpperLimit(text))).size > 1;
    return numbers - sum(limits.map(([, count]) => count)) < words || (least > most && isTwoSided);
  }

  get statistics(): ColumnStatistics {
    if (this.taken) return this.taken;
    const coder = new CellCoder(this.cells.length);
    this.cells.forEach((cell, row) => coder.set(row, cell));
    return (this.taken = columnStatistics({ codes: coder.codes, cells: coder.cells, rows: this.cells.length }));
  }

  /** The same column, as all of its rows show it. */
  withStatistics(statistics: ColumnStatistics): Profile {
    return Object.assign(new Profile(this.name, this.cells, false, statistics), {
      unit: this.unit,
      unitAbove: this.unitAbove,
    });
  }

  /** Rows by value, without the missing values. Of thousands of values, these are a fair sample. */
  get counts(): Map<string, number> {
    if (this.tallied) return this.tallied;
    this.tallied = new Map();
    for (const [text, { count }] of this.statistics.values) if (!isNoLabel(text)) this.tallied.set(text, count);
    return this.tallied;
  }

  get filled(): number {
    return this.statistics.rows - this.statistics.blanks;
  }

  /** How many different values there are; an estimate, if thousands. */
  get distinct(): number {
    const { counts } = this;
    return this.statistics.level === 0
      ? counts.size
      : Math.round((this.filled * counts.size) / sum([...counts.values()]));
  }

  get hasGaps(): boolean {
    return this.taken ? this.taken.numbers < this.taken.rows : this.numbers.length < this.cells.length;
  }

  /** More words than slips would explain, as in ticket numbers. */
  get isMixed(): boolean {
    if (!this.hasGaps) return false;
    const { words, numbers } = this.statistics;
    if (words <= numbers / 5) return false;
    return [...this.counts.keys()].filter((text) => isWord(text) && !isCensored(text)).length >= MOST_SLIPS;
  }

  get isWhole(): boolean {
    return this.kind === 'number' && (this.taken ? this.taken.fractions === 0 : this.numbers.every(Number.isInteger));
  }

  get isNearlyDistinct(): boolean {
    return this.distinct >= Math.max(3, 0.85 * this.filled);
  }

  /** What the numbers show of their decimal mark, with a cell that shows it. */
  evidence(): { mark: MarkEvidence; cell: string } | null {
    const votes = new Map<MarkEvidence, string[]>();
    let voters = 0;
    for (const cell of this.kind === 'number' ? this.cells : []) {
      const mark = markEvidence(cell);
      if (mark === null) continue;
      if (!votes.has(mark)) votes.set(mark, []);
      votes.get(mark)!.push(cell as string);
      if (mark.length === 1 && ++voters === ENOUGH_EVIDENCE) break;
    }
    const count = (mark: MarkEvidence): number => votes.get(mark)?.length ?? 0;
    if (count(',') === 1 && count('point?') >= HINTS_PER_SLIP) votes.delete(',');
    if (count('.') === 1 && count('comma?') >= HINTS_PER_SLIP) votes.delete('.');
    const hints = count('comma?') > count('point?') ? (['comma?', 'point?'] as const) : (['point?', 'comma?'] as const);
    const mark = (count(',') > count('.') ? ([','] as const) : (['.', ...hints] as const)).find((each) =>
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
const ROWS_OF_COUNTS = 64;

/** Classes and identifiers without a telling header stand near a table's edges. */
export function isInner(field: number, width: number): boolean {
  return field >= EDGE_COLUMNS && field < width - EDGE_COLUMNS;
}

/** Whether numbers rise throughout, or fall. */
export function isOrdered(values: number[]): boolean {
  const sign = Math.sign(values[1] - values[0]);
  return sign !== 0 && values.every((value, index) => index === 0 || Math.sign(value - values[index - 1]) === sign);
}

/** Whether numbers mostly move one way, as tags and counters do, though they may repeat or restart. */
function hasTrend(values: number[]): boolean {
  let [rises, falls] = [0, 0];
  for (let at = 1; at < values.length; at++) {
    rises += Number(values[at] > values[at - 1]);
    falls += Number(values[at] < values[at - 1]);
  }
  return Math.max(rises, falls) > 4 * Math.max(1, Math.min(rises, falls));
}

/**
 * Profiles every column. In a wide table, inner columns of fractions are only skimmed. So are those of whole numbers
 * where there are many, as in a table of counts, unless they run in order.
 */
export function profileColumns(
  names: string[],
  sample: Cell[][],
  matters: (field: number) => boolean,
  floats?: Set<string>,
): Profile[] {
  const depth = Math.min(sample.length, Math.max(3, Math.floor(MOST_CELLS / names.length)));
  const step = (sample.length - 1) / Math.max(1, depth - 1);
  const few = Array.from({ length: depth }, (_, index) => sample[Math.round(index * step)]);
  const cellsOf = (rows: Cell[][], field: number): Cell[] => rows.map((row) => row[field]);
  const skimmed = names.map((name, field) => {
    if (floats?.has(name)) return new Profile(name, [], true);
    if (names.length <= MOST_UNSKIMMED || !isInner(field, names.length) || matters(field)) return null;
    const column = new Profile(name, cellsOf(few, field), true);
    return column.numbers.length === depth ? column : null;
  });
  const isWhole = (column: Profile | null): boolean => Boolean(column?.numbers.length && column.isWhole);
  const hasCounts = skimmed.filter(isWhole).length > MOST_UNSKIMMED;
  const head = sample.slice(0, ROWS_OF_COUNTS);
  return skimmed.map((column, field) => {
    if (column && !isWhole(column)) return column;
    if (column && hasCounts) {
      const numbers = head.map((row) => parseNumber(row[field]));
      if (new Set(numbers).size === numbers.length) column.distinctSpan = Math.max(...numbers) - Math.min(...numbers);
      if (!hasTrend(numbers)) return column;
    }
    return withoutCommonUnit(new Profile(names[field], cellsOf(sample, field)));
  });
}
