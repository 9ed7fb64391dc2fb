import type { Notice } from './notice';
import type { Options } from './options';
import type { Input } from './reading';
import type { ReadingOptions } from './reading-options';
import type { Result } from './result';
import type { Performance } from './statistics';
import type { CasePage, CaseQuery, Coordinate, Histogram, Plane } from './views';

export interface Request {
  files: Input[];
  /** Labelled rows to test the model on, matched by column name. */
  test?: Input;
  /** The test rows' classes, where they are in a file of their own. */
  testLabels?: Input;
  options: Options;
}

export interface ClassifyRequest {
  /** A model file's name and text. */
  model: { name: string; text: string };
  file: Input;
  options: ReadingOptions;
}

export interface Classified {
  classes: string[];
  rows: number;
  /** How many rows went to each class; the others stayed in place with a reason. */
  predicted: number[];
  /** Where the file has true classes. */
  performance: Performance | null;
  /** How many rows were classified by only some of the values. */
  incomplete: number;
  notices: Notice[];
}

export interface Progress {
  /** Such as "Reading" or "Validating". */
  stage: string;
  /** Of this stage, 0 to 1. */
  fraction: number;
  /** A first Result, with no row scored yet, as UTF-8 JSON. */
  preview?: Uint8Array;
}

/** An open analysis. Any call may throw a Refusal; all but `run` and `classify` speak of the last Result. */
export interface AnalysisCalls {
  /** Reuses whatever of the last run the new request leaves valid. */
  run(request: Request): Promise<Result>;
  plane(x: Coordinate, y: Coordinate): Promise<Plane>;
  histogram(axis: number): Promise<Histogram>;
  cases(query: CaseQuery): Promise<CasePage>;
  /** Streams every row's scores, posteriors and prediction, as CSV, straight into `path`. */
  writeRows(path: string): Promise<void>;
  /** The model file's text. */
  modelFile(): Promise<string>;
  /** Streams the classified rows, as CSV, straight into `path`. */
  classify(request: ClassifyRequest, path: string): Promise<Classified>;
}
