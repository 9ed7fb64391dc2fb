/** Input past one of these is refused. */
export const LIMITS = {
  columns: 100_000,
  classes: 1_000,
  /** The smaller of rows and features. */
  shorterSide: 4_096,
  /** Numbers in the matrices that are kept per class or per fold (4 GB). */
  matrixCells: 2 ** 29,
  /** Rows x features, where the rows are loaded into memory: for a permutation test, or more than 100 folds. */
  loadedCells: 50_000_000,
  /** Folds of a leave-one-out that has no closed form. */
  refits: 2_000,
  /** The sum of the frequency weights. */
  weightedRows: 10_000_000,
  /** The smaller of rows and features, for principal components. */
  componentSide: 1_000,
  /** Rows and features of a robust fit. */
  robustRows: 100_000,
  robustFeatures: 50,
  /** The smaller of rows and features, and their product, up to which a model is tuned unasked. */
  tunedSide: 500,
  tunedCells: 10_000_000,
  /** The same product where each setting takes a fit of its own, as under QDA. */
  slowlyTunedCells: 50_000,
  /** The smaller of rows and features up to which posteriors are calibrated unasked. */
  calibratedSide: 1_000,
  /** Held-out scores are plotted unasked up to this many classes and, where they take fits of their own, features. */
  heldOutClasses: 50,
  heldOutFeatures: 1_000,
} as const;

/** Lists in a Result stop at these lengths and carry their true totals. */
export const CAPS = {
  points: 10_000,
  unknowns: 1_000,
  problems: 200,
  curvePoints: 1_000,
  /** Steps shows whole matrices up to this many features. */
  stepFeatures: 20,
  /** Tests between pairs of centroids are given up to this many classes. */
  pairedClasses: 50,
  /** Correlations and class deviations, and stepwise's features not entered. */
  describedFeatures: 50,
  /** The features and axes that get bootstrap intervals. */
  intervalFeatures: 200,
  intervalAxes: 10,
} as const;
