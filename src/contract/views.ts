/** One row of the user's files, with its prediction. Classes are indices into `Result.classes`. */
export interface Case {
  /** Index into `Result.files`. */
  file: number;
  line: number;
  /** From the ID column. */
  name: string | null;
  /** -1 for an unknown. */
  class: number;
  /** Held out, where the row was validated. */
  predicted: number;
  /** Of the predicted class. Class-dependent LDA has none. */
  posterior: number | null;
  /** To the nearest class: Mahalanobis where there is a typicality, otherwise along the axes. */
  distance: number;
  typicality: number | null;
  /** Unlike every class. */
  atypical: boolean;
  /** How many of `Result.features` it was classified by, where it lacks some. */
  valuesUsed?: number;
}

/** A direction to look along. Indices count from 0; `space` picks a class's own axes. */
export type Coordinate = { axis: number; space?: number } | { feature: number };

/** The rows seen on two coordinates. */
export interface Plane {
  x: Coordinate;
  y: Coordinate;
  /** One value for each of `Result.points`; null where the row lacks it. */
  xs: (number | null)[];
  ys: (number | null)[];
  /** Over all rows of each class. `covariance` is [xx, xy, yy], and null for a class of one row. */
  classes: { mean: [number, number]; covariance: [number, number, number] | null }[];
}

/** All used rows along one axis, on bins shared by the classes. */
export interface Histogram {
  axis: number;
  start: number;
  binWidth: number;
  /** `outside` counts the rows beyond the bins. From class summaries, `counts` are empty. */
  classes: { counts: number[]; outside: number; mean: number; deviation: number }[];
  /** The score of each of `Result.points`. */
  scores: number[];
}

export interface CaseFilter {
  class?: number;
  predicted?: number;
  /** `predicted` is by the model that was fitted to all rows, as in the training confusion matrix. */
  training?: boolean;
  /** Classes to leave out; -1 for the unknowns. */
  except?: number[];
  only?: 'misclassified' | 'unknown' | 'atypical';
  /** A brush: the rows within every one of these ranges. */
  within?: { coordinate: Coordinate; from: number; to: number }[];
}

export interface CaseQuery {
  filter: CaseFilter;
  /** File order when unset. */
  sort?: { by: 'line' | 'name' | 'class' | 'predicted' | 'posterior' | 'distance'; descending: boolean };
  offset: number;
  limit: number;
}

export interface ListedCase extends Case {
  /** On the leading axes; null where the row lacks one. */
  scores: (number | null)[];
  /** The prediction of the model that was fitted to all rows. */
  training: number;
}

export interface CasePage {
  /** How many rows pass the filter. */
  total: number;
  cases: ListedCase[];
}
