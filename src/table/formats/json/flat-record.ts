import { PLAIN_NUMBER } from '../../../contract/cell-patterns';
import type { BlockBuilder } from '../../read/builder';
import { BACKSLASH, CLOSING_BRACE, COMMA, CR, LF, POINT, QUOTE, SPACE } from '../../text/ascii';
import { decodeRepeated } from '../../text/decode';
import { Scanner } from '../../text/scanner';
import type { TextWindow } from '../../text/window';
import type { Cell } from '../../values/cells';

const LITERALS = new Map<string, Cell>([
  ['null', null],
  ['true', true],
  ['false', false],
]);

/**
 * Reads JSON records as programs write them: flat, with every key, in one order, and without escapes.
 * That needs no objects, and is several times faster than `JSON.parse`, which takes any other line.
 */
export class FlatRecords {
  /** What comes before each value. */
  private readonly leads: Buffer[];
  private readonly scanner: Scanner;

  constructor(
    private readonly window: TextWindow,
    private readonly builder: BlockBuilder,
    keys: string[],
  ) {
    this.leads = keys.map((key, field) => Buffer.from(`${field === 0 ? '{' : ''}${JSON.stringify(key)}:`));
    this.scanner = new Scanner(window, { delimiter: COMMA, comments: false, arff: false });
  }

  /** Gives the line's cells to the builder. After false, the row must be forgotten and the line read again. */
  read(): boolean {
    const { window, builder, leads, scanner } = this;
    const { slots, groupField } = builder.file;
    const offset = builder.rows * builder.featureCount;
    const last = leads.length - 1;
    for (let field = 0; field <= last; field++) {
      if (!this.pass(leads[field])) return false;
      // Numbers in quotes may have another decimal mark, so they go to the builder as text.
      const isPlain = slots[field] >= 0 && field < last && field !== groupField && window.bytes[window.at] !== QUOTE;
      if (isPlain && scanner.readNumbers(POINT, builder.values, offset + slots[field], 1) === 1) continue;
      const cell = this.value();
      if (cell === undefined || window.bytes[window.at++] !== (field < last ? COMMA : CLOSING_BRACE)) return false;
      if (builder.used[field]) builder.setCell(field, cell);
    }
    return window.bytes[window.at] === LF || window.bytes[window.at] === CR;
  }

  /** Steps over `expected`, with a space on either side if there is one. */
  private pass(expected: Buffer): boolean {
    const { bytes } = this.window;
    let { at } = this.window;
    if (bytes[at] === SPACE) at++;
    for (let index = 0; index < expected.length; index++) if (bytes[at++] !== expected[index]) return false;
    this.window.at = bytes[at] === SPACE ? at + 1 : at;
    return true;
  }

  /** A plain string, number or literal; undefined for anything else. */
  private value(): Cell {
    const { window } = this;
    const { bytes, at: start } = window;
    let end = start;
    if (bytes[start] === QUOTE) {
      for (end++; bytes[end] !== QUOTE; end++) if (bytes[end] === BACKSLASH || bytes[end] < SPACE) return undefined;
      window.at = end + 1;
      return decodeRepeated(bytes, start + 1, end);
    }
    while (bytes[end] > SPACE && bytes[end] !== COMMA && bytes[end] !== CLOSING_BRACE) end++;
    window.at = end;
    const token = decodeRepeated(bytes, start, end);
    return PLAIN_NUMBER.test(token) ? Number(token) : LITERALS.get(token);
  }
}
