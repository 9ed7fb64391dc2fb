import type { BlockBuilder } from '../../read/builder';
import { decode } from '../../text/decode';
import type { DelimitedStorage } from '../../text/read-delimited';
import type { RecordReader } from '../../text/read-lines';
import type { TextWindow } from '../../text/window';
import type { Cell } from '../../values/cells';

export interface ArffStorage extends DelimitedStorage {
  /** What each attribute is where a sparse row leaves it out: zero, or the first nominal value. */
  omitted: Cell[];
  /** Some rows end in a weight, which is one more column. */
  weighted: boolean;
  /** No row has a brace, a backslash or a trailing comment, so the reader of delimited text will do. */
  plain: boolean;
}

const QUOTED = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
/** As in Weka, commas and spaces both separate values. */
const TOKEN = new RegExp(String.raw`${QUOTED}|[{}]|%.*|[^\s,{}%]+`, 'g');
/** Other programs leave the spaces in a value unquoted. */
const SPACED_TOKEN = new RegExp(String.raw`${QUOTED}|[{}]|%.*|[^\s,{}%][^,{}%]*`, 'g');
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

export function tokensOf(line: string, pattern = TOKEN): string[] {
  const tokens: string[] = line.match(pattern) ?? [];
  return tokens.at(-1)?.startsWith('%') ? tokens.slice(0, -1) : tokens;
}

export function unquoted(token: string): string {
  if (!/^['"]/.test(token) || token.at(-1) !== token[0]) return token.trim();
  return token.slice(1, -1).replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character);
}

/** A row such as "{0 1.5, 3 yes}". */
function sparseCells(tokens: string[], omitted: Cell[]): Cell[] | null {
  if (tokens.at(-1) !== '}' || tokens.length % 2 === 1) return null;
  const cells = [...omitted];
  for (let at = 1; at < tokens.length - 1; at += 2) {
    if (!/^\d+$/.test(tokens[at]) || Number(tokens[at]) >= cells.length) return null;
    cells[Number(tokens[at])] = unquoted(tokens[at + 1]);
  }
  return cells;
}

/** A line's cells, dense or sparse; null if it is no row of the table. */
export function cellsOf(line: string, { omitted, weighted }: Pick<ArffStorage, 'omitted' | 'weighted'>): Cell[] | null {
  for (const pattern of [TOKEN, SPACED_TOKEN]) {
    const tokens = tokensOf(line, pattern);
    const weight = tokens.length > 3 && tokens.at(-3) === '{' && tokens.at(-1) === '}' ? tokens.splice(-3)[1] : 1;
    const cells = tokens[0] === '{' ? sparseCells(tokens, omitted) : tokens.map(unquoted);
    if (cells?.length === omitted.length) return weighted ? [...cells, weight] : cells;
  }
  return null;
}

/** Feeds lines of ARFF to a builder. */
export class ArffReader implements RecordReader {
  constructor(
    private readonly window: TextWindow,
    private readonly builder: BlockBuilder,
    private readonly storage: ArffStorage,
  ) {}

  readRecord(line: number): number {
    const { window, builder } = this;
    const start = window.at;
    window.skipLine();
    const text = decode(window.bytes, start, window.at).trim();
    window.at--;
    if (text === '' || text.startsWith('%')) return 1;
    const cells = cellsOf(text, this.storage);
    if (cells) builder.addRow(cells, line);
    else if (text.startsWith('{')) builder.rejectRow([text], line, 'invalid record', text);
    else builder.rejectRow([text], line, 'field count', String(tokensOf(text).length));
    return 1;
  }
}
