import { classRank, idHeader } from '../infer/header-words';
import { isOrdered } from '../infer/profile';
import { cleanText, isBlank, type Cell } from '../values/cells';
import { isNumber, isWord, parseNumber } from '../values/numbers';

const JUDGED_COLUMNS = 60;
const JUDGED_ROWS = 24;

/** What the lower rows hold in each column, against which the upper rows are judged. */
export class Body {
  readonly numeric: number[] = [];
  private readonly categories = new Map<number, Set<string>>();
  private readonly rows: Cell[][];
  private readonly usualNumbers: number;

  constructor(rows: Cell[][], width: number) {
    const full = rows.filter((row, index) => 2 * index + 1 >= rows.length && row.length >= width);
    const lower = full.length > 0 ? full : rows.slice(rows.length >> 1);
    const step = Math.ceil(lower.length / JUDGED_ROWS);
    this.rows = lower.filter((_, index) => (lower.length - 1 - index) % step === 0);
    const edge = JUDGED_COLUMNS / 2;
    for (let field = 0; field < width; field = field === edge ? Math.max(field + 1, width - edge) : field + 1) {
      const cells = this.rows.map((row) => row[field]);
      const [numbers, words] = [cells.filter(isNumber), cells.filter(isWord)];
      if (numbers.length > 0 && numbers.length >= words.length) this.numeric.push(field);
      else if (new Set(words).size < words.length) this.categories.set(field, new Set());
    }
    this.usualNumbers = this.rows.map((row) => this.numbersIn(row).length).sort((a, b) => a - b)[this.rows.length >> 1];
    for (const [field, seen] of this.categories) {
      const once = new Set<string>();
      for (const row of rows) (once.has(cleanText(row[field])) ? seen : once).add(cleanText(row[field]));
    }
  }

  numbersIn(row: Cell[]): number[] {
    return this.numeric.map((field) => parseNumber(row[field])).filter((value) => !Number.isNaN(value));
  }

  wordsIn(row: Cell[]): number {
    return this.numeric.filter((field) => isWord(row[field])).length;
  }

  /** The row has words where numbers belong. */
  isWordy(row: Cell[]): boolean {
    const words = this.wordsIn(row);
    const numbers = this.numbersIn(row).length;
    return words > 0 && words >= numbers && !(words === 1 && this.hasKnownCategory(row));
  }

  /** The row has about as many numbers as most. */
  isSolid(row: Cell[]): boolean {
    return this.numbersIn(row).length >= Math.max(1, 0.75 * this.usualNumbers) && !this.isWordy(row);
  }

  /** Units, or the rule under a Markdown header. */
  isUnits(row: Cell[]): boolean {
    if (this.hasKnownCategory(row) || this.numbersIn(row).length > 0) return false;
    return this.wordsIn(row) > 0 || row.some((cell) => /^:?-{2,}:?$/.test(cleanText(cell)));
  }

  /** A header can be mostly numbers: wavelengths, years, or the 0, 1, 2 of a nameless data frame. */
  isNumericHeader(row: Cell[]): boolean {
    if (this.hasKnownCategory(row)) return false;
    const values = this.numbersIn(row);
    const texts = [row[0], row[1], row.at(-1)].filter(isWord).map(cleanText);
    if (texts.some((text) => classRank(text) > 1 && text.length > 1) || texts.some((text) => idHeader(text) === 'sure'))
      return true;
    const newCategories = [...this.categories.keys()].filter((field) => isWord(row[field])).length;
    const oddCells = this.wordsIn(row) + newCategories + Number(isBlank(row[0]) && !isBlank(this.rows[0][0]));
    const ordered = isOrdered(values);
    const isSpectrum = ordered && values.length >= 8 && !isOrdered(this.numbersIn(this.rows[0]));
    if (isSpectrum && (oddCells > 0 || texts.some(idHeader))) return true;
    const outside = this.numeric.every((field) => !isNumber(row[field]) || this.isOutlier(row, field));
    if (oddCells > 0)
      return this.wordsIn(row) > 1 || (ordered && values.length >= 2 && (outside || this.countsUp(row)));
    const steps = values.slice(1).map((value, index) => Math.abs(value - values[index]));
    const isEven = ordered && steps.every((step) => Math.abs(step - steps[0]) < 0.05 * step);
    if (isEven && values.length >= 6 && !this.rows.some((each) => isOrdered(this.numbersIn(each)))) return true;
    return (
      (ordered && values.length >= (this.rows.length >= 4 ? 3 : 8) && outside) ||
      (values[0] === 0 && this.countsUp(row))
    );
  }

  /** 0, 1, 2 ... or 1, 2, 3 ..., with too many terms, or too unlike the rows below, to be chance. */
  private countsUp(row: Cell[]): boolean {
    const values = row.map((cell) => parseNumber(cell)).filter((value) => !Number.isNaN(value));
    const whole = this.rows.every((each) => this.numbersIn(each).every(Number.isInteger));
    return values.length >= (whole ? 6 : 3) && values.every((value, index) => value === values[0] + index);
  }

  private isOutlier(row: Cell[], field: number): boolean {
    const values = this.rows.map((each) => parseNumber(each[field])).filter((value) => !Number.isNaN(value));
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const value = parseNumber(row[field]);
    return Math.max(least - value, value - most) > 3 * (most - least) + Math.abs(most) / 2;
  }

  private hasKnownCategory(row: Cell[]): boolean {
    return [...this.categories].some(([field, seen]) => isWord(row[field]) && seen.has(cleanText(row[field])));
  }
}
