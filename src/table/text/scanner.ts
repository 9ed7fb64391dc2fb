import { PLAIN_NUMBER } from '../../contract/cell-patterns';
import { isNumber } from '../values/numbers';
import { APOSTROPHE, BACKSLASH, BACKTICK, CR, HASH, LF, PERCENT, QUOTE, SPACE, TAB } from './ascii';
import { decode, decodeRepeated } from './decode';
import type { TextWindow } from './window';

export interface Dialect {
  /** A byte. A space stands for any run of spaces and tabs. */
  delimiter: number;
  /** Between aligned spaces, a single space belongs to its text. */
  wideSpacing?: boolean;
  /** The last column holds notes, which most rows leave off. */
  lastOptional?: boolean;
  /** Every text is in quotes, as R writes it, so a bare NA is a missing value. */
  quotesText?: boolean;
  /** Lines that start with # are skipped. */
  comments: boolean;
  /** A line such as "#12,3.5,a" is a row all the same, if it has this many fields. */
  hashRowWidth?: number;
  /** ARFF's rules: % starts a comment, either quote will do, and a backslash escapes. */
  arff: boolean;
}

/** A quote that has not closed after this many bytes is taken for a stray one. */
const LONGEST_QUOTED = 2 ** 20;
const END_OF_FILE_MARK = 26;
const SPREADSHEET_ERROR = /^#(N\/A|[A-Z/0]+[!?])/;

/** A line of numbers without the "# remark" at its end. */
function withoutRemark(cells: string[]): string[] {
  const last = cells.findIndex((cell) => !PLAIN_NUMBER.test(cell));
  const remark = /^(?:(\S+)\s+)?#(?:\s|$)/.exec(cells[last] ?? '');
  if (!remark) return cells;
  if (remark[1] === undefined) return last > 0 ? cells.slice(0, last) : cells;
  return PLAIN_NUMBER.test(remark[1]) ? [...cells.slice(0, last), remark[1]] : cells;
}

/** Finds the fields of delimited text in a window. The latest field is described by the public properties. */
export class Scanner {
  /** The field's content, without padding or quotes. */
  start = 0;
  end = 0;
  quoted = false;
  /** The content holds escapes. */
  escaped = false;
  /** The field was the record's last, and the window is at its line end. */
  ended = false;
  /** Line breaks inside the record's quotes so far. */
  breaks = 0;
  /** 'short' asks to advance the window and begin the record again. */
  trouble: 'short' | 'unclosed' | null = null;
  readonly delimiter: number;

  constructor(
    readonly window: TextWindow,
    readonly dialect: Dialect,
  ) {
    this.delimiter = dialect.delimiter;
  }

  /** What the current line is, where it is no record. A line of bare separators is blank. */
  filler(): 'blank' | 'comment' | null {
    const { bytes } = this.window;
    let { at } = this.window;
    if (bytes[at] > 44 && bytes[at] < 58) return null;
    while (bytes[at] === SPACE) at++;
    const first = bytes[at];
    if (first === PERCENT && this.dialect.arff) return 'comment';
    if (first === BACKTICK && bytes[at + 1] === BACKTICK && bytes[at + 2] === BACKTICK) return 'blank';
    if (first === HASH && this.dialect.comments) {
      return SPREADSHEET_ERROR.test(bytes.toString('latin1', at, at + 9)) || this.isHashRow(at) ? null : 'comment';
    }
    for (; ; at++) {
      const byte = bytes[at];
      if (byte === LF || byte === CR) return 'blank';
      if (byte === QUOTE && bytes[at + 1] === QUOTE) at++;
      else if (byte !== this.delimiter && !this.isPadding(byte) && byte !== END_OF_FILE_MARK) return null;
    }
  }

  beginRecord(): void {
    this.ended = false;
    this.breaks = 0;
    this.trouble = null;
  }

  /** Reads one field, and the delimiter after it. */
  nextField(): void {
    const { window, delimiter } = this;
    const { bytes } = window;
    const start = this.skipPadding(window.at);
    const first = bytes[start];
    this.escaped = false;
    this.quoted = (first === QUOTE || (first === APOSTROPHE && this.dialect.arff)) && this.readQuoted(start);
    if (this.quoted) return;

    const other = delimiter === SPACE ? TAB : delimiter;
    let end = start;
    for (let byte = first; ; byte = bytes[++end]) {
      if (byte !== delimiter && byte !== LF && byte !== CR && byte !== other) continue;
      if (byte !== SPACE || !this.dialect.wideSpacing || bytes[end + 1] <= SPACE) break;
    }
    this.passDelimiter(end);
    while (end > start && this.isPadding(bytes[end - 1])) end--;
    this.start = start;
    this.end = end;
  }

  /**
   * Reads up to `count` fields that are plain numbers into `values` from `offset` on, and returns how many it read.
   * It stops before any other field, which `nextField` then takes.
   */
  readNumbers(point: number, values: Float64Array, offset: number, count: number): number {
    const { window } = this;
    const { numbers } = window;
    const read = numbers.read(window.at, this.delimiter, point, values, offset, count);
    window.at = numbers.at;
    this.ended = numbers.ended;
    return read;
  }

  /** Moves to the line end if only empty fields are left, and says whether it got there. */
  skipEmptyFields(): boolean {
    while (!this.ended) {
      this.nextField();
      if (this.end > this.start || this.trouble) return false;
    }
    return true;
  }

  text(): string {
    const text = decodeRepeated(this.window.bytes, this.start, this.end);
    return this.escaped ? this.unescape(text) : text;
  }

  /** Reads the record's fields, up to its line end. After an unclosed quote, they are those of one line. */
  split(): string[] {
    const { window } = this;
    const from = window.at;
    const cells: string[] = [];
    this.beginRecord();
    const line = this.asciiLine();
    while (!this.ended && this.trouble !== 'short') {
      this.nextField();
      const { start, end } = this;
      const text = end - from <= line.length ? line.slice(start - from, end - from) : decode(window.bytes, start, end);
      cells.push(this.escaped ? this.unescape(text) : text);
    }
    return this.dialect.comments && line.includes('# ') ? withoutRemark(cells) : cells;
  }

  /** The current line, as far as it is ASCII. Slicing it is far faster than decoding each field. */
  private asciiLine(): string {
    const { bytes, at } = this.window;
    let end = at;
    while (bytes[end] < 128 && bytes[end] !== LF && bytes[end] !== CR) end++;
    return bytes.toString('latin1', at, end);
  }

  private isHashRow(at: number): boolean {
    const { bytes } = this.window;
    const width = this.dialect.hashRowWidth;
    if (width === undefined || bytes[at + 1] <= SPACE || bytes[at + 1] === HASH) return false;
    let end = at;
    while (bytes[end] !== LF && bytes[end] !== CR) end++;
    const separator = this.delimiter === SPACE ? /[ \t]+/ : String.fromCharCode(this.delimiter);
    const cells = bytes.toString('latin1', at, end).split(separator);
    return cells.length >= width && cells.some(isNumber);
  }

  private unescape(text: string): string {
    return this.dialect.arff ? text.replace(/\\(.)/g, '$1') : text.replaceAll('""', '"');
  }

  private isPadding(byte: number): boolean {
    return byte === SPACE || byte === 0 || (byte === TAB && this.delimiter !== TAB);
  }

  private skipPadding(at: number): number {
    const { bytes } = this.window;
    while (bytes[at] <= SPACE && this.isPadding(bytes[at])) at++;
    return at;
  }

  /** Steps over what ends a field at `at`. */
  private passDelimiter(at: number): void {
    const { window } = this;
    const next = this.delimiter === SPACE ? this.skipPadding(at) : at;
    const byte = window.bytes[next];
    this.ended = byte === LF || byte === CR;
    window.at = this.ended || this.delimiter === SPACE ? next : next + 1;
  }

  /** Reads a field that opens with a quote, or returns false where the quote is only a character. */
  private readQuoted(open: number): boolean {
    if (this.trouble) return false;
    const { bytes, limit, final } = this.window;
    const { delimiter } = this;
    const quote = bytes[open];
    const escape = this.dialect.arff ? BACKSLASH : QUOTE;
    const bound = Math.min(limit, open + LONGEST_QUOTED);
    let [breaks, delimiters, escaped] = [0, 0, false];
    let at = open + 1;
    for (; at < bound; at++) {
      const byte = bytes[at];
      if (byte === escape && (bytes[at + 1] === quote || (escape === BACKSLASH && bytes[at + 1] === escape))) {
        escaped = true;
        at++;
      } else if (byte === quote) break;
      else if (byte === delimiter) delimiters++;
      else if (byte === CR || (byte === LF && bytes[at - 1] !== CR)) breaks++;
    }
    if (at >= bound) {
      this.trouble = final || limit >= open + LONGEST_QUOTED ? 'unclosed' : 'short';
      return false;
    }
    const next = this.skipPadding(at + 1);
    if (
      bytes[next] !== delimiter &&
      bytes[next] !== LF &&
      bytes[next] !== CR &&
      !(delimiter === SPACE && next > at + 1)
    ) {
      // Text goes on after the second quote. That is harmless in `"5" nails`, but not if fields were skipped on the way.
      if (breaks + delimiters > 0) this.trouble = 'unclosed';
      return false;
    }
    this.start = open + 1;
    this.end = at;
    this.escaped = escaped;
    this.breaks += breaks;
    this.passDelimiter(next);
    return true;
  }
}

/** A record at the table's width, if only empty fields are in the way; otherwise null. */
export function fitWidth(
  cells: string[],
  width: number,
  { delimiter, lastOptional }: Partial<Dialect>,
): string[] | null {
  if (lastOptional && cells.length === width - 1) return [...cells, ''];
  if (cells.length <= width) return cells.length === width ? cells : null;
  // Tabs get doubled to line columns up.
  const filled = delimiter === TAB ? cells.filter((cell) => cell !== '') : [];
  if (filled.length === width) return filled;
  return cells.slice(width).every((cell) => cell === '') ? cells.slice(0, width) : null;
}
