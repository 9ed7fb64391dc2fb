import type { ReadStatistics } from '../diagnostics/statistics';

/**
 * A stretch of one file that any thread can read by itself. Its bounds depend on the file alone.
 * They are bytes in plain text, and otherwise whatever the format counts in.
 */
export interface Segment {
  file: number;
  start: number;
  /** The segment has the records that begin before this. */
  end: number;
  /**
   * Whether a record is known to begin at `start`. If not, the reader begins at the first line that
   * starts there or later. That is wrong inside a quoted field, so the caller compares `Block.span`
   * with the segment before, and reads again, aligned, after a mismatch or an error.
   */
  aligned: boolean;
  /** The line on which the segment starts, where it is aligned; otherwise 0. */
  firstLine: number;
  /** It can be of any length, or its table is in memory, so it is not for another thread. */
  local: boolean;
}

/** A text for each row, as an index into the block's own `texts`, or -1 for none. */
export interface Coded {
  codes: Int32Array;
  texts: string[];
}

/** UTF-8 for each row, end to end: row i runs from `ends[i - 1]` (or 0) to `ends[i]`. */
export interface Packed {
  bytes: Uint8Array;
  ends: Uint32Array;
}

/**
 * Consecutive data rows of one file, the dropped ones among them. It is plain data.
 * Its arrays may be longer than needed, and the reader may reuse them for the next block.
 */
export interface Block {
  file: number;
  rows: number;
  /** rows x features, row by row. Finite, but for NaN where an incomplete row has a missing value. */
  values: Float64Array;
  /** 1 for a row, dropped or not, that has some values and no fault but the lack of others. Absent if none is such. */
  incomplete?: Uint8Array;
  /** How many times each row counts: a whole number, 0 or more. */
  weights?: Float64Array;
  /** Cleaned and merged class names; -1 for an unknown. */
  labels: Coded;
  /** Why each row cannot be used; -1 for a row that can. */
  dropped: Coded;
  groups?: Coded;
  /** The ID column's cells. */
  names?: Packed;
  /** Each row's own cells as one CSV record, safe for a spreadsheet, with no line end. Only if asked for. */
  echo?: Packed;
  /** Where each row starts, counted from the segment's `firstLine`. */
  lines: Float64Array;
  /** Where the segment really began and where the record after this block begins, with the number of lines between. */
  span: { start: number; end: number; lines: number };
  statistics: ReadStatistics;
}

/** How many rows a block should hold: enough to outweigh a features x features result, and no more. */
export function rowsPerBlock(features: number): number {
  const cells = Math.min(Math.max(2 ** 18, 4 * features * features), 2 ** 22);
  return Math.max(1, Math.min(2 ** 15, Math.floor(cells / features)));
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

export function textAt({ bytes, ends }: Packed, row: number): string {
  return utf8.decode(bytes.slice(row === 0 ? 0 : ends[row - 1], ends[row]));
}
