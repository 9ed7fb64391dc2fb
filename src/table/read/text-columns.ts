import type { Cell } from '../values/cells';
import { mayMarkSummary } from '../values/summary-words';
import type { Coded, Packed } from './block';

/** Builds a Coded column. */
export class Coder implements Coded {
  readonly codes: Int32Array;
  readonly texts: string[] = [];
  private readonly known = new Map<string, number>();

  constructor(capacity: number) {
    this.codes = new Int32Array(capacity);
  }

  codeOf(text: string | null): number {
    let code = text === null ? -1 : this.known.get(text);
    if (code === undefined) this.known.set(text!, (code = this.texts.push(text!) - 1));
    return code;
  }

  set(row: number, text: string | null): void {
    this.codes[row] = this.codeOf(text);
  }

  plain(): Coded {
    return { codes: this.codes, texts: this.texts };
  }
}

/** A column's cells in one block, each different one once. */
export class CellCoder {
  readonly codes: Int32Array;
  readonly cells: Cell[] = [];
  /** For each of `cells`, whether it may mark a summary row. */
  readonly marks: boolean[] = [];
  private readonly known = new Map<Cell, number>();

  constructor(capacity: number) {
    this.codes = new Int32Array(capacity);
  }

  set(row: number, cell: Cell): number {
    let code = this.known.get(cell);
    if (code === undefined) {
      this.known.set(cell, (code = this.cells.push(cell) - 1));
      this.marks.push(mayMarkSummary(cell));
    }
    return (this.codes[row] = code);
  }
}

/** Builds a Packed column. Writing a row again replaces it. */
export class Packer implements Packed {
  readonly ends: Uint32Array;

  constructor(
    capacity: number,
    public bytes: Buffer = Buffer.allocUnsafeSlow(2 ** 12),
  ) {
    this.ends = new Uint32Array(capacity);
  }

  setText(row: number, text: string): void {
    const start = this.makeRoom(row, text.length * 3);
    this.ends[row] = start + this.bytes.write(text, start);
  }

  setBytes(row: number, source: Buffer, from: number, to: number): void {
    let end = this.makeRoom(row, to - from);
    const { bytes } = this;
    // A native copy pays for its call only on longer runs.
    if (to - from > 48) end += source.copy(bytes, end, from, to);
    else for (let at = from; at < to; at++) bytes[end++] = source[at];
    this.ends[row] = end;
  }

  startOf(row: number): number {
    return row === 0 ? 0 : this.ends[row - 1];
  }

  plain(rows: number): Packed {
    return { bytes: new Uint8Array(this.bytes.buffer, 0, this.startOf(rows)), ends: this.ends };
  }

  private makeRoom(row: number, length: number): number {
    const start = this.startOf(row);
    if (start + length > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * (start + length));
      this.bytes.copy(larger, 0, 0, start);
      this.bytes = larger;
    }
    return start;
  }
}
