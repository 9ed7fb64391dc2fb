import type { Preparation, Robustness, Stability, Tuning } from './fitting';
import type { MethodName } from './methods';
import type { Notice } from './notice';
import type { Options } from './options';
import type { Feature, ReadReport } from './reading';
import type { Settings } from './settings';
import type {
  Absent,
  Curve,
  FinalStanding,
  Performance,
  Reliability,
  SelectionStep,
  Tests,
  Validation,
} from './statistics';
import type { Case, Histogram, Plane } from './views';

/** The forms of the weights. Matrices are [axis][feature] unless noted. */
export interface Weights {
  /** Scores have unit within-class variance: score = canonical · x + constant. */
  canonical: number[][];
  constants: number[];
  standardized: number[][];
  unitLength: number[][];
  /** [class][feature], on all axes, with the log prior in each constant. LDA only. */
  classification: { weights: number[][]; constants: number[] } | null;
  /** inv(Sw)(m2 - m1), or inv(C1 + C2)(m2 - m1) under equal pooling. Two classes only. */
  fisher: number[] | null;
}

export interface TwoClasses {
  positive: number;
  /** The positive class is predicted above these posterior log-odds, costs included. */
  threshold: number;
  /** LDA only: log-odds = slope · score + intercept, and `cutOff` is the score at the threshold. */
  boundary: { slope: number; intercept: number; cutOff: number } | null;
  /** Null without rows. */
  curve: Curve | null;
}

/** The textbook's intermediate results. Means, eigenvalues and eigenvectors are in the Result itself. */
export interface Steps {
  /** Null beyond `CAPS.stepFeatures`. A class of one row has no covariance. */
  matrices: { classCovariances: (number[][] | null)[]; within: number[][]; between: number[][] } | null;
  /** J of each axis. */
  criterion: number[];
  /** After projection on the unit-length eigenvectors, [class][axis]. */
  projectedMeans: number[][];
  /** Sums of squares about those means; null where no matrix per class was kept. */
  projectedScatters: number[][] | null;
  /** Two classes: (w'(m2 - m1))² / w'Sw for S = Sw and S = C1 + C2, and the canonical score midway. */
  textbook: { criterionWithin: number; criterionSummed: number | null; midpoint: number } | null;
}

/** A class's own axes in class-dependent LDA. */
export interface ClassSpace {
  eigenvalues: number[];
  /** [axis][feature], with unit variance in that class, applied to x - grandMean. */
  weights: number[][];
  /** [class][axis] */
  centroids: number[][];
}

/**
 * Everything an analysis reports, as JSON-safe data whose size does not grow with the rows.
 * Axes and weights are those of the pooled covariance for every method.
 */
export interface Result {
  files: string[];
  /** As the user gave them. */
  options: Options;
  /** The options in force, with every default filled in. */
  settings: Settings;
  reading: ReadReport;
  /** The class column; null where each file is a class. */
  label: string | null;
  rowsUsed: number;
  /** The input was a table of class summaries, so all that needs rows is null or empty. */
  fromSummaries: boolean;
  /**
   * The inputs that the classifier needs; `reading.columns` says why each other column is not one. All lists by feature
   * follow these, as the transforms leave them. One that only a transform needs has a weight of 0.
   */
  features: string[];
  /** Every feature that was read, with its coding, in the model or not: a missing value in any of them drops a row. */
  candidates: Feature[];
  classes: { name: string; count: number; prior: number }[];

  /** Null where the rows are fitted as they are. */
  preparation: Preparation | null;
  /** The rows, or the groups of replicates, are too few for the classical fit of all the features that were offered. */
  fewRows: boolean;
  tuning: Tuning | null;
  robustness: Robustness | null;
  stability: Stability | null;
  /** The factor on the log posteriors; null where they were not calibrated. */
  calibration: number | null;

  method: MethodName;
  /** The value in force, where the method blends. */
  blend: number | null;
  /** The value in force; 0 is none. */
  shrinkage: number;
  automaticShrinkage: boolean;
  /** How many leading axes classification uses. */
  axesUsed: number;
  /** [actual][predicted]; null where all errors cost the same. */
  costs: number[][] | null;
  selection: {
    fToEnter: number;
    fToRemove: number;
    steps: SelectionStep[];
    selected: FinalStanding[];
    /** The best of them, by F. */ notEntered: FinalStanding[];
  } | null;

  eigenvalues: number[];
  shares: number[];
  canonicalCorrelations: number[];
  weights: Weights;
  /** Pooled within-class correlations of features with scores, [axis][feature]. */
  structure: number[][];
  /** Per feature: its squared structure coefficients, weighted by the axes' shares; with `fewRows` or shrinkage, its share of variance between classes. */
  importance: number[];
  /** [class][feature] */
  means: number[][];
  grandMean: number[];
  /** Pooled within-class standard deviations. */
  deviations: number[];
  /** [class][feature], null for a class of one row; and the pooled within-class correlations. For few features only. */
  classDeviations: (number[] | null)[] | null;
  correlations: number[][] | null;
  /** [class][axis] */
  centroids: number[][];
  classSpaces: ClassSpace[] | null;
  /** Null where the unshrunk covariance is singular. */
  wilksLambda: number | null;
  tests: Tests;
  steps: Steps;

  training: Performance | null;
  validation: Validation | null;
  /** Beside a validation by replicates that were found in the data: the same without holding them out together. */
  validationByRow: Validation | null;
  /** Where neighbouring rows are much alike, and contiguous folds do clearly worse. */
  validationByBlocks: Validation | null;
  /** Of the validation, or else of the test file. */
  reliability: Reliability | null;
  /** Labelled rows with missing values that the fit left out, classified by the values that they have. */
  incomplete: { performance: Performance; cases: Case[] } | null;
  /** `incomplete` counts rows classified by only some values; `skipped` those with a bad cell, no value, no class, or a class that the model lacks. */
  test: (Performance & { file: string; incomplete: number; skipped: number }) | null;
  /** Null for more classes and for class-dependent LDA. */
  twoClasses: TwoClasses | null;
  /** `scheme` is the validation's own method. `clearlyWorse`: than the best, by more than the rows' and the folds' noise. */
  comparison:
    | ({ method: MethodName } & (
        (Omit<Validation, 'method'> & { scheme: Validation['method']; clearlyWorse: boolean }) | Absent
      ))[]
    | null;
  permutation: {
    permutations: number;
    asGood: number;
    p: number;
    meanAccuracy: number;
    byGroup: boolean;
    /** Tuning that was not asked for is not repeated for each shuffle: the test is then of the untuned model, which scores this. */
    untunedAccuracy: number | null;
  } | null;

  unknowns: { total: number; cases: (Case & { posteriors: number[] | null })[] };
  /** How many rows have a typicality below `level`. */
  atypical: { total: number; level: number } | Absent;
  /** All rows, or a sample with every class in it. `total` counts used and unknown rows. */
  points: { total: number; cases: Case[] };
  /**
   * Which scores the views show. Held-out ones come from each row's fold, aligned to the axes here. `flattered` says
   * that the training scores overstate the separation.
   */
  scores: { shown: 'training' | 'held-out'; flattered: boolean };
  /** The first views; an open analysis gives any other. Planes need two axes, or two features. */
  histogram: Histogram;
  scorePlane: Plane | null;
  featurePlane: Plane | null;

  notices: Notice[];
}
