import type { Notice } from '../contract/notice';
import type { ReadingOptions } from '../contract/reading-options';
import type { DetectedSchema, Feature, Format, Input } from '../contract/reading';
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
  /** Fields left out as mostly empty, in which numbers are counted to check that guess. */
  watched: number[];
  /** The class of every row, where the file is one class. */
  className: string | null;
}

/** What a whole pass showed, against the guesses made from a sample. Columns go by name. */
export interface PlanCorrections {
  sparse: Map<string, boolean>;
  levels: Map<string, string[]>;
  /** Some numbers have decimal commas, in files whose sample showed no mark. */
  decimalCommas: boolean;
}

/** How to turn files into blocks. It is plain data. */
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
  /** The columns' roles rest on a sample, so the first pass may overturn them. */
  tentative: boolean;
}
