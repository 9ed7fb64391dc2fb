import { Refusal, type Notice } from '../../contract/notice';
import type { DetectedSchema, Format, Input } from '../../contract/reading';
import type { Stamp } from '../io/bytes';
import type { MemoryTable, RowStorage } from '../read/storage';
import type { Cell } from '../values/cells';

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

/** Which rows a sample has: all, the first ones and others spread to the end, or only the first ones. */
export type Coverage = 'all' | 'spread' | 'head';

/** The columns of a file's table and a sample of its rows, as its format reads them. */
export interface TablePreview<Storage extends RowStorage = RowStorage> {
  input: Input;
  format: Format;
  /** How the file was read, in short phrases. */
  layout: string[];
  /** A phrase for what was skipped above the data, which does not apply once the table is transposed. */
  skipped?: string;
  /** Unique, with "column 3" for a name that is absent. */
  names: string[];
  /** The header's cells, cleaned; null where there is no header. */
  header: string[] | null;
  /** For each field, what a row of units says. */
  units?: string[];
  /** The lines above the data that were passed over, the header apart. */
  skippedRows?: RawRow[];
  /** The header stood in a comment, and may be no more than that. */
  weakHeader?: boolean;
  /** Data rows that have a cell for each name. The first `adjacent` are the table's first rows. */
  sample: Cell[][];
  adjacent: number;
  coverage: Coverage;
  estimatedRows: number;
  storage: Storage;
  /** The mark that the format prescribes. */
  decimal?: 'point';
  /** The file's own word on which columns are categories, whatever their values look like. */
  nominal?: string[];
  /** The column that the file declares to hold frequency weights. */
  weight?: string;
  /** The format or the layout says that the class is one of these columns. */
  classColumns?: string[];
  /** Columns about the samples. They can be the class or the group, and are features only if asked for. */
  annotations?: string[];
  /** The column that names the rows. */
  rowNames?: string;
  /** Columns of codes that have labels, which are shown once `options.label` names the column. */
  coded?: string[];
  /** The format has no names, neither of columns nor of rows. */
  bare?: boolean;
  /** A column that the file never mentions is all zeros. */
  omitsZeros?: boolean;
  /** Notices raised while the table was laid out. */
  notices?: Notice[];
  /** Columns that the file declares to be floating-point, and that the sample passes over. */
  floats?: Set<string>;
  details?: Pick<DetectedSchema, 'dialect' | 'sheets' | 'sheet' | 'labelsFrom' | 'reshaped'>;
  /** Reads a table that would be streamed into memory. Delimited text is read through `grid`. */
  load?: () => Promise<MemoryTable>;
  /** The class of every row, if no column holds one: the name of the table's sheet or folder. */
  className?: string;
  /** Where variables may be in rows: the sampled rows from the header on, and a way to get them all. */
  grid?: { sampled: RawRow[]; all: () => Promise<VariableLine[]> };
  /** Why the file cannot be read as it stands, which does not matter if it is transposed. */
  shapeError?: Error;
}

export interface FilePreview extends TablePreview {
  stamp: Stamp;
  /** Index into the request's files. A workbook can give several tables, and a file of labels gives none. */
  source: number;
}

export function emptyFile(input: Input): Refusal {
  return new Refusal(`${input.name} is empty: it holds no table.`);
}
