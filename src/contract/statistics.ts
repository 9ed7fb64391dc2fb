/** Stands in for what does not hold or was not computed, and says why in a sentence. */
export interface Absent {
  absent: string;
}

export function isAbsent(value: object): value is Absent {
  return 'absent' in value;
}

export interface FTest {
  f: number;
  df1: number;
  df2: number;
  /** Null where the test does not hold: see `Tests.withheld`. */
  p: number | null;
}

export interface ChiSquareTest {
  chiSquare: number;
  df: number;
  p: number | null;
}

export interface MultivariateTest extends FTest {
  value: number;
}

/** All of these use the unshrunk covariance. */
export interface Tests {
  /** Why no p-value is given: selection, replicates, filling, a robust fit, or equal pooling. */
  withheld: string | null;
  /** Entry i tests the axes from i on. `rao` is null where its degrees of freedom run out. */
  axes: { wilksLambda: number; bartlett: ChiSquareTest; rao: FTest | null }[] | Absent;
  /** A test whose degrees of freedom run out is left out. Roy's F is an upper bound. */
  multivariate: Partial<Record<'wilks' | 'pillai' | 'hotellingLawley' | 'roy', MultivariateTest>> | Absent;
  /** One entry per feature in each list. */
  univariate: { df1: number; df2: number; wilksLambda: number[]; f: number[]; p: number[] | null };
  /** Squared Mahalanobis distances between the centroids of each pair of classes. */
  distances: ({ first: number; second: number; squared: number } & FTest)[] | Absent;
  boxM: { m: number; logDeterminants: number[]; pooledLogDeterminant: number; chi: ChiSquareTest; f: FTest } | Absent;
}

export interface SelectionStep extends Omit<FTest, 'p'> {
  action: 'enter' | 'remove';
  feature: string;
  /** Of all features selected after this step. */
  wilksLambda: number;
}

/** How well predictions match the true classes. */
export interface Performance {
  rows: number;
  errors: number;
  accuracy: number;
  /** Wilson's 95% interval for the accuracy; by the number of groups where rows are grouped. A validation's is wider near chance. */
  interval: [number, number];
  balancedAccuracy: number;
  /** The accuracy of always naming the largest class. */
  baseline: number;
  /** [actual][predicted] */
  confusion: number[][];
  /** Per class; null where nothing was of, or predicted as, that class. */
  recall: (number | null)[];
  precision: (number | null)[];
  /** The mean cost per row, where costs are set. */
  cost: number | null;
}

export interface Validation extends Performance {
  /** "blocks" are contiguous folds within each class. */
  method: 'loo' | 'kfold' | 'blocks';
  folds: number;
  seed: number;
  /** The group column and its number of groups. With it, "loo" leaves out one group at a time. */
  group: { column: string; count: number } | null;
  /** The errors of each repeat, where there are several. The other figures are those of the repeat with the median. */
  repeats: number[] | null;
}

/** Whether held-out posteriors mean what they say. A row's confidence is the posterior of its predicted class. */
export interface Reliability {
  /** The mean squared error of the posteriors: of one class's for two classes, otherwise summed over the classes. */
  brier: number;
  meanConfidence: number;
  /** By tenths of confidence; empty ones are left out. */
  bins: { rows: number; confidence: number; accuracy: number }[];
}

/** A feature when stepwise selection ended. */
export interface FinalStanding {
  feature: string;
  /** The share of its within-class variance that the other selected features leave. */
  tolerance: number;
  /** F to remove if it is selected, otherwise F to enter; null where its tolerance is too low to enter. */
  f: number | null;
}

/** Counts at falling thresholds: entry i counts the rows whose log-odds are at least `thresholds[i]`. */
export interface Curve {
  /** False when validation is off, so that these are the training rows' log-odds. */
  heldOut: boolean;
  /** Whether each row has a threshold of its own, and not that of its bin. */
  exact: boolean;
  thresholds: number[];
  truePositives: number[];
  falsePositives: number[];
  positives: number;
  negatives: number;
  area: number;
  averagePrecision: number;
}
