import type { Format, Input, DetectedSchema } from '../contract/reading';
import type { Cell } from './values/cells';
import type { Dialect } from './text/scanner';
import type { Wrapping } from './text/stream';

/** Records in text. Positions count bytes of UTF-8, after any unwrapping. */
interface Lines {
  wrapping: Wrapping | null;
  start: number;
  firstLine: number;
  /** The mean length of a record. */
  recordBytes: number;
}

export interface DelimitedSource extends Lines {
  kind: 'delimited';
  dialect: Dialect;
}

export interface JsonLinesSource extends Lines {
  kind: 'jsonl';
  /** Each field's key. */
  keys: string[];
}

/** A table in memory, column by column. */
export interface HeldSource {
  kind: 'held';
  columns: ArrayLike<Cell>[];
  /** Each row's line; in a transposed table, its field. */
  lines: number[];
  /** How many empty columns lie left of the table. */
  firstField?: number;
  /** In a transposed table, each column's line. */
  columnLines?: number[];
}

export interface ParquetSource {
  kind: 'parquet';
  /** The file's own name for each field. */
  columns: string[];
  groupRows: number[];
}

export type Source = DelimitedSource | JsonLinesSource | HeldSource | ParquetSource;

/** A row as the file has it, before anything is known of headers or widths. */
export interface RawRow {
  cells: Cell[];
  line: number;
}

/** A line of a transposed file: its first cell, which may be a name, and the others. */
export interface VariableLine {
  line: number;
  lead: Cell;
  rest: Cell[] | Float64Array;
}

/** What a look at one file shows. */
export interface FilePreview {
  input: Input;
  format: Format;
  layout: string[];
  /** Unique, with "column 3" for a name that is absent. */
  names: string[];
  /** The header's cells, cleaned; null where there is no header. */
  header: string[] | null;
  /** The header stood in a comment, and may be no more than that. */
  weakHeader?: boolean;
  /** Data rows that have a cell for each name. The first `adjacent` are the table's first rows. */
  sample: Cell[][];
  adjacent: number;
  /** How far the sample reaches. */
  reach: 'all' | 'spread' | 'head';
  estimatedRows: number;
  source: Source;
  /** The mark that the format prescribes. */
  decimal?: 'point';
  /** The file's own word on which columns are categories, whatever their values look like. */
  nominal?: string[];
  /** Columns that the file declares to be floating-point, and that the sample passes over. */
  floats?: Set<string>;
  details?: Pick<DetectedSchema, 'dialect' | 'sheets' | 'sheet'>;
  /** Where variables may be in rows: the sampled rows from the header on, and a way to get them all. */
  grid?: { sampled: RawRow[]; all: () => Promise<VariableLine[]> };
  /** Why the file cannot be read as it stands, which does not matter if it is transposed. */
  objection?: Error;
}
