import type { Notice } from '../contract/notice';
import type { DetectedSchema, Feature, Format, Input, Problem } from '../contract/reading';
import type { ReadingOptions } from '../contract/reading-options';
import type { ColumnStatistics } from './diagnostics/column-statistics';
import type { ReadStatistics } from './diagnostics/statistics';
import type { Stamp } from './io/bytes';
import type { Segment } from './read/block';
import type { RowStorage } from './read/storage';
import type { LabelRules } from './values/labels';
import type { DecimalMark } from './values/numbers';

/** A text column as features: each level's feature, or -1 for the reference level. */
export interface Category {
  field: number;
  features: Map<string, number>;
}

/** What to do with each field of one file. Fields count from 0, and -1 means none. */
export interface FilePlan {
  /** Index into the request's files. */
  source: number;
  format: Format;
  storage: RowStorage;
  stamp: Stamp;
  names: string[];
  /** For each field, the numeric feature that it fills. */
  slots: Int32Array;
  decimal: DecimalMark;
  /** The fields that use the other decimal mark. */
  otherDecimal: number[];
  /** No sampled number showed the mark. */
  tentativeDecimal: boolean;
  /** The fields whose numbers are followed by a unit. */
  units: Map<number, string>;
  categories: Category[];
  labelField: number;
  groupField: number;
  weightField: number;
  idField: number;
  /** The fields whose role more rows could change. The first pass takes their statistics. */
  watched: number[];
  /** By field, the texts that mark a row of totals, means or the like. */
  summaryMarks: Map<number, Set<string>>;
  /** The class of every row, where the file is one class. */
  className: string | null;
}

/** What whole passes showed, against the guesses made from a sample. Columns go by name. */
export interface Evidence {
  columns: Map<string, ColumnStatistics>;
  /** The features that turned out to be mostly empty. */
  sparse: Set<string>;
  /** The skimmed columns that turned out to be an index. */
  indexes: Set<string>;
  levels: Map<string, string[]>;
  cells: Map<string, Pick<Feature, 'missing' | 'belowLimit'>>;
  /** Some numbers have decimal commas, in files whose sample showed no mark. */
  decimalCommas: boolean;
  /** The latest pass, and the class column that it was read with. */
  pass: { statistics: ReadStatistics; label: string | null } | null;
  replicates?: DetectedSchema['replicates'];
}

/** How to turn files into blocks. It is plain data, but for `revise`. */
export interface Plan {
  kind: 'rows';
  /** One for each of `files`. */
  inputs: Input[];
  /** The request's own files, where they are not `inputs`. */
  requested?: { input: Input; stamp: Stamp }[];
  options: ReadingOptions;
  setup: DetectedSchema;
  label: string | null;
  group: string | null;
  weights: string | null;
  features: Feature[];
  /** Labelled rows with missing values are used, and not dropped. */
  keepsIncomplete: boolean;
  /** In file order. */
  segments: Segment[];
  estimatedRows: number;
  files: FilePlan[];
  labelRules: LabelRules;
  /** Blocks carry `echo`, whose cells `echoHeader` names. */
  echo: boolean;
  echoHeader: string[];
  /** Notices raised while the layout and the roles were inferred. */
  notices: Notice[];
  /** The lines above the data that were passed over. */
  skippedLines: Problem[];
  /** A pass takes the statistics of the watched columns, and the range of each feature. */
  gathers: boolean;
  /** The features, too many to watch, that such a pass only checks for repeats. */
  possibleIndexes?: number[];
  /** The plan that such a pass supports. It stays on the thread that made it. */
  revise?: (statistics: ReadStatistics) => Plan;
}
