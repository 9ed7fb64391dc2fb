/** A place in the user's files. `line` and `field` count from 1, as the file is laid out. */
export interface Place {
  /** Index into the request's files. */
  file?: number;
  line?: number;
  field?: number;
  /** The cell's characters within the line, from 0, end excluded. Only text formats have them. */
  characters?: [number, number];
  column?: string;
  class?: string;
}

/** A file on disk, or bytes that have none: unsaved text, or a file of a virtual workspace. */
export type Input = {
  /** The file's name with its extension, as messages show it. */
  name: string;
  /** Overrides the `encoding` option for this file: a document's text always arrives as UTF-8. */
  encoding?: string;
} & ({ path: string } | { bytes: Uint8Array });

export type Format =
  | 'delimited'
  | 'xlsx'
  | 'parquet'
  | 'json'
  | 'jsonl'
  | 'arff'
  | 'xls'
  | 'ods'
  | 'sav'
  | 'mat'
  | 'npy'
  | 'npz'
  | 'libsvm';

export type IdentifierCause =
  'id header' | 'distinct text' | 'running number' | 'row numbers' | 'long numbers' | 'ordered numbers' | 'fold';

/** Why reading leaves a column out. */
export type ReadingCause =
  | IdentifierCause
  | 'by choice'
  | 'annotation'
  | 'empty'
  | 'mostly empty'
  | 'dates'
  | 'text'
  | 'free text'
  | 'constant text'
  | 'mixed'
  | 'restates class';

/** Why the fit leaves out a column that was read as a feature. */
export type FitCause = 'constant' | 'collinear' | 'restates class' | 'out of range' | 'not selected';

export type ColumnCause = ReadingCause | FitCause;

export interface Column {
  /** As typed, made unique; "column 3" where the file has no header. */
  name: string;
  kind: 'number' | 'text' | 'date' | 'empty';
  role: 'class' | 'feature' | 'group' | 'weight' | 'id' | 'unused';
  /** Why it is not a feature. */
  cause?: ColumnCause;
  /** The cause as a phrase, for display only: "a running number". */
  reason?: string;
  /** It has few distinct values, so it could be the class. */
  couldBeClass?: boolean;
}

/** One number per row: a numeric column, or 1 where a text column equals `level` and 0 elsewhere. */
export interface Feature {
  name: string;
  column: string;
  level?: string;
  /** Every level of the column, the reference level first. Any other text is an unseen category. */
  levels?: string[];
  /** What the numbers are measured in, where the file says: "mm", "%". */
  unit?: string;
  /** Numbers that mark a missing value. */
  missing?: number[];
  /** The value of a cell such as "<LOD", which is below a detection limit that it does not state. */
  belowLimit?: number;
}

/** What was understood of the files: all that the panel's form needs. */
export interface DetectedSchema {
  format: Format;
  /** A case's `line` is a line of text that an editor can show, and not the number of a row or record. */
  hasLines: boolean;
  /** How the file was read, in short phrases: "semicolons", "decimal commas", "2 lines skipped above". */
  layout: string[];
  /** Delimited text only. `headerLines` is every line above the first data row. */
  dialect?: {
    delimiter: string;
    decimal: '.' | ',';
    header: boolean;
    headerLines: number;
    encoding: string;
    /** The places of the columns that use the other decimal mark. */
    otherDecimal?: number[];
  };
  sheets?: string[];
  sheet?: string;
  /** The file or sheet whose columns were joined to the table. */
  labelsFrom?: string;
  /** The table is not the file's as it stands: columns were joined to it, derived or filled in. */
  reshaped?: boolean;
  /** Samples are the file's columns; a case's `line` is then its 1-based column. */
  transposed: boolean;
  classPerFile: boolean;
  columns: Column[];
  /**
   * The rows were found to be replicates, grouped by this column's values or by the stems of its names.
   * With `byClass`, those are used anew in each class.
   */
  replicates?: { column: string; byStem: boolean; byClass?: true };
  /** Every class seen, sorted, those left out by the `classes` option too. */
  classNames: string[];
}

/** A cell or row that could not be used. */
export interface Problem {
  message: string;
  place: Place;
}

/** What can be wrong with a cell or a row, so that the row is dropped. */
export type RowFault =
  'missing' | 'not a number' | 'unseen category' | 'field count' | 'unclosed quote' | 'invalid record';

/** 'other' stands for the rarer causes together, where there are many. */
export type DropCause = RowFault | 'excluded class' | 'totals' | 'other';

/** The rows that were dropped for one cause, in one column if the cause lies in a cell. */
export interface DroppedRows {
  cause: DropCause;
  /** The cause and its column as a phrase, for display only. */
  reason: string;
  count: number;
}

/** Where every row of the files went: `rows` = `used` + `unlabelled` + all `dropped`. */
export interface ReadReport extends DetectedSchema {
  rows: number;
  used: number;
  unlabelled: number;
  dropped: DroppedRows[];
  /** The labelled rows that lack some of their values. They are among `used` if filled, and else among `dropped`. */
  incomplete: { rows: number; filled: boolean };
  /** The labels that were read as others, by choice or for their spelling. */
  merges: { from: string; to: string }[];
  /** The first lines that were passed over as titles, units, comments or summaries. */
  skippedLines: Problem[];
  problems: Problem[];
  problemCount: number;
}
