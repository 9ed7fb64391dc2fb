import type { NumberFormat } from './numbers';

/** The parts of a report, in reading order, with their headings. */
export const SECTIONS = {
  weights: 'Weights',
  validation: 'Classification',
  unknowns: 'Unknowns',
  tests: 'Tests',
  data: 'What was read',
  steps: 'Steps',
} as const;
export type Section = keyof typeof SECTIONS;

/** Null is a value that does not exist. */
export type Cell = string | number | null;

export interface GridColumn {
  title: string;
  format: NumberFormat | 'text';
}

/** A table's content. The first column names the rows. */
export interface Grid {
  columns: GridColumn[];
  rows: Cell[][];
  /** What was left out, with the true total: "The 30 most important of 20,000 features." */
  omitted: string | null;
}

/** `shown` keeps to what a reader can take in; `all` is for an export. */
export type Extent = 'shown' | 'all';

export interface Table {
  /** Unique in a report, and safe as a file name. */
  id: string;
  section: Section;
  title: string;
  /** How to read the table, or why it is absent. */
  note: string;
  /** Too much for reading through: the text and Markdown reports leave it out, and the HTML report folds it. */
  secondary?: boolean;
  /** Builds the rows when called. Null where the table is absent. */
  grid: ((extent: Extent) => Grid) | null;
}
