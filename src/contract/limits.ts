/** Input past one of these is refused. */
export const LIMITS = {
  columns: 100_000,
  classes: 1_000,
  /** The smaller of rows and features. */
  shorterSide: 4_096,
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
} as const;
