import type { FilePlan } from '../plan';
import type { BlockBuilder } from '../read/builder';
import { COMMA, CR, LF, QUOTE, SPACE, TAB } from './ascii';
import { decode } from './decode';
import type { LineStorage } from './line-segments';
import { ReadAhead } from './read-ahead';
import type { RecordReader } from './read-lines';
import { fitWidth, Scanner, type Dialect } from './scanner';
import type { TextWindow } from './window';

export interface DelimitedStorage extends LineStorage {
  dialect: Dialect;
}

const NINE = 57;
const LONGEST_MARK = 30;

/** For each field, how many fields from it on are plain numbers that fill consecutive features. */
function numberRuns({ slots, otherDecimal, groupField }: FilePlan): Int32Array {
  const runs = new Int32Array(slots.length + 1);

  const apart = new Set([...otherDecimal, groupField]);
  for (let field = slots.length - 1; field >= 0; field--) {
    if (slots[field] < 0 || apart.has(field)) continue;
    runs[field] = slots[field + 1] === slots[field] + 1 ? runs[field + 1] + 1 : 1;
  }
  return runs;
}

/** Whether a spreadsheet might run a cell that starts with this byte. A signed number is sorted out later. */
function mayStartFormula(byte: number): boolean {
  return byte <= SPACE || byte === 43 || byte === 45 || byte === 61 || byte === 64;
}

/** Feeds records of delimited text to a builder. */
export class DelimitedReader implements RecordReader {
  private readonly scanner: Scanner;
  private readonly runs: Int32Array;
  private readonly ahead: ReadAhead;
  private readonly point: number;
  private readonly spare = new Float64Array(1);
  private recordStart = 0;
  /** The record's bytes are its echo as they stand, but for the delimiter. */
  private verbatim = false;

  constructor(
    private readonly window: TextWindow,
    private readonly builder: BlockBuilder,
    { dialect }: DelimitedStorage,
  ) {
    this.scanner = new Scanner(window, dialect);
    this.runs = numberRuns(builder.file);
    this.ahead = new ReadAhead(this.scanner, builder, this.runs);
    this.point = builder.file.decimal.charCodeAt(0);
    builder.faults.locate = (field) => this.locate(field);
  }

  readRecord(line: number): number {
    const { scanner, window, builder } = this;
    const filler = scanner.filler();
    if (filler) {
      if (filler === 'comment') this.noteComment(line);
      return 1;
    }
    this.recordStart = window.at;
    const regular = this.readFields();
    if (scanner.trouble === 'short') {
      builder.forgetRow();
      window.at = this.recordStart;
      return 0;
    }
    if (!regular) return this.readIrregular(line);
    if (builder.echo) this.echo();
    if (scanner.breaks > 0) this.checkForJoinedRows(line);
    builder.endRow(line);
    return 1 + scanner.breaks;
  }

  private noteComment(line: number): void {
    const { window, builder } = this;
    const { bytes, at } = window;
    let end = at;
    while (bytes[end] !== LF && bytes[end] !== CR) end++;
    builder.statistics.comments++;
    builder.addFault('comment', line, -1, decode(bytes, at, end));
  }

  /** Gives each field to the builder, and says whether the record had the table's width. */
  private readFields(): boolean {
    const { scanner, builder, runs, point, ahead } = this;
    const { used } = builder;
    const { slots, idField, labelField } = builder.file;
    const offset = builder.rows * builder.featureCount;
    const echoes = builder.echo !== undefined;
    scanner.beginRecord();
    ahead.beginRecord();
    this.verbatim = true;
    let hasEmpty = false;
    for (let field = 0; field < used.length; field++) {
      if (scanner.ended) return false;
      const run = runs[field];
      if (run > 0) {
        const read = ahead.readNumbers(offset + slots[field], run);
        field += read === run ? read - 1 : read;
        if (read === run) continue;
        if (scanner.ended) return false;
      } else if (echoes && !used[field] && scanner.readNumbers(point, this.spare, 0, 1) === 1) continue;

      const from = this.window.at;
      scanner.nextField();
      const { start, end } = scanner;
      if (scanner.trouble || (start === end && scanner.delimiter === SPACE && !scanner.quoted)) return false;
      hasEmpty ||= start === end;
      if (echoes && !this.isSafeCsv(from)) this.verbatim = false;
      // A name that ends in a digit, or is long, marks no summary row.
      if (
        field === idField &&
        (this.window.bytes[end - 1] <= NINE || end - start > LONGEST_MARK) &&
        builder.onlyNames(field) &&
        !scanner.escaped
      ) {
        builder.names!.setBytes(builder.rows, this.window.bytes, start, end);
      } else if (used[field]) {
        const text = scanner.text();
        if (run > 0 && text.includes('# ')) return false;
        const isBareNa = field === labelField && scanner.dialect.quotesText && !scanner.quoted && text === 'NA';
        builder.setCell(field, isBareNa ? '' : text);
      }
    }
    if (scanner.ended) return true;
    this.verbatim = false;
    // Empty fields both within and beyond the width may be doubled tabs, which `fitWidth` sorts out.
    return !(hasEmpty && scanner.delimiter === TAB) && scanner.skipEmptyFields();
  }

  /** Whether the latest field, which began at `from`, is strict CSV that no spreadsheet would run. */
  private isSafeCsv(from: number): boolean {
    const { start, end, quoted, ended } = this.scanner;
    const { bytes, at } = this.window;
    if (end > start && mayStartFormula(bytes[start])) return false;
    if (quoted) return start === from + 1 && at === end + (ended ? 1 : 2);
    for (let inside = start; inside < end; inside++) if (bytes[inside] === QUOTE) return false;
    return true;
  }

  private readIrregular(line: number): number {
    const { scanner, builder } = this;
    builder.forgetRow();
    const cells = this.splitAgain();
    if (scanner.trouble === 'short') {
      this.window.at = this.recordStart;
      return 0;
    }
    const fitted = fitWidth(cells, builder.used.length, scanner.dialect);
    if (scanner.trouble) builder.rejectRow(cells, line, 'unclosed quote', '');
    else if (fitted) builder.addRow(fitted, line);
    else builder.rejectRow(cells, line, 'field count', String(cells.length));
    if (scanner.breaks > 0) this.checkForJoinedRows(line);
    return 1 + scanner.breaks;
  }

  private splitAgain(): string[] {
    this.window.at = this.recordStart;
    return this.scanner.split();
  }

  private echo(): void {
    const { builder, window, scanner, recordStart } = this;
    const { delimiter } = scanner;
    const echo = builder.echo!;
    if (this.verbatim && delimiter !== SPACE && !scanner.dialect.arff) {
      echo.setBytes(builder.rows, window.bytes, recordStart, window.at);
      if (this.makeCommaSeparated(echo.bytes, echo.startOf(builder.rows), echo.ends[builder.rows])) return;
    }
    builder.setEcho(this.splitAgain().slice(0, builder.used.length));
  }

  /** Turns delimiters into commas, unless that would need quoting. */
  private makeCommaSeparated(bytes: Buffer, start: number, end: number): boolean {
    const { delimiter } = this.scanner;
    if (delimiter === COMMA) return true;
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte === delimiter) bytes[at] = COMMA;
      else if (byte === COMMA || byte === QUOTE) return false;
    }
    return true;
  }

  /** Two stray quotes make valid CSV, in which the rows between them are one cell. That must not pass in silence. */
  private checkForJoinedRows(line: number): void {
    const { window, scanner, builder } = this;
    const lines = decode(window.bytes, this.recordStart, window.at).split(/\r\n?|\n/);
    const separator = scanner.delimiter === SPACE ? /[ \t]+/ : String.fromCharCode(scanner.delimiter);
    const whole = lines.filter((text) => text.split(separator).length === builder.used.length);
    if (whole.length > 1) builder.addFault('joined rows', line, -1, String(lines.length));
  }

  private locate(field: number): [number, number] | undefined {
    const { window, recordStart } = this;
    const resume = window.at;
    const scanner = new Scanner(window, this.scanner.dialect);
    window.at = recordStart;
    for (let passed = 0; passed <= field && !scanner.ended; passed++) scanner.nextField();
    window.at = resume;
    if (scanner.breaks > 0) return undefined;
    const charactersTo = (end: number): number => window.bytes.toString('utf8', recordStart, end).length;
    return [charactersTo(scanner.start), charactersTo(scanner.end)];
  }
}
