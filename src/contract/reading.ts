import type { Place } from './notice';

/** A file on disk, or bytes that have none: unsaved text, or a file of a virtual workspace. */
export type Input = {
  /** The file's name with its extension, as messages show it. */
  name: string;
  /** Overrides the `encoding` option for this file: a document's text always arrives as UTF-8. */
  encoding?: string;
} & ({ path: string } | { bytes: Uint8Array });

export type Format = 'delimited' | 'xlsx' | 'parquet' | 'json' | 'jsonl' | 'arff';

export interface Column {
  /** As typed, made unique; "column 3" where the file has no header. */
  name: string;
  kind: 'number' | 'text' | 'date' | 'empty';
  role: 'class' | 'feature' | 'group' | 'id' | 'unused';
  /** Why it is not a feature, as a phrase: "a running number", "the same in every row". */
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
}

/** What was understood of the files: all that the panel's form needs. */
export interface DetectedSchema {
  format: Format;
  /** How the file was read, in short phrases: "semicolons", "decimal commas", "2 lines skipped above". */
  layout: string[];
  /** Delimited text only. `headerLines` is every line above the first data row. */
  dialect?: { delimiter: string; decimal: '.' | ','; header: boolean; headerLines: number; encoding: string };
  sheets?: string[];
  sheet?: string;
  /** Samples are the file's columns; a case's `line` is then its 1-based column. */
  transposed: boolean;
  classPerFile: boolean;
  columns: Column[];
  /** Every class seen, sorted, those left out by the `classes` option too. */
  classNames: string[];
}

/** A cell or row that could not be used. */
export interface Problem {
  message: string;
  place: Place;
}

/** Where every row of the files went: `rows` = `used` + `unlabelled` + all `dropped`. */
export interface ReadReport extends DetectedSchema {
  rows: number;
  used: number;
  unlabelled: number;
  dropped: { reason: string; count: number }[];
  problems: Problem[];
  problemCount: number;
}
