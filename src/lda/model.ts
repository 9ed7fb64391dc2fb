import type { MethodName } from '../contract/methods';
import type { Dense } from '../kernels/dense';

/** Discriminant axes. A row's scores are weights · (x - centre), with the model's centre. */
export interface Axes {
  eigenvalues: number[];
  /** axes x features */
  weights: Dense;
  /** classes x axes */
  centroids: Dense;
}

/**
 * A covariance, in the form that measures the squared Mahalanobis length of a difference d.
 * Without `diagonal` that is |factors · d|², and `factors` is lower triangular. With it (wide data)
 * it is sum(diagonal · d²) - |factors · d|², and `factors` has few rows, mutually orthogonal once
 * each column is divided by the root of its diagonal.
 */
export interface Metric {
  factors: Dense;
  diagonal: Float64Array | null;
  logDeterminant: number;
}

/** A fitted model, as plain data. Nothing in it depends on priors, costs or a threshold. */
export interface Model {
  method: MethodName;
  /** Which columns of a block it uses, in order. */
  features: number[];
  /** Rows per class. A fold's model has 0 for a class that it cannot predict. */
  counts: number[];
  /** classes x features */
  means: Dense;
  centre: Float64Array;
  shrinkage: number;
  /** Of the pooled covariance, whatever the method. */
  axes: Axes;
  /** The pooled covariance, for typicality. LDA without shrinkage only. */
  pooled: Metric | null;
  /** QDA only: each class's covariance. */
  classMetrics: (Metric | null)[] | null;
  /** Class-dependent LDA only: each class's own axes. */
  classAxes: (Axes | null)[] | null;
}

/**
 * How distances become a class. With D the squared distance to a class (LDA: between scores and centroid
 * on the first `axes` axes; QDA: Mahalanobis, plus the log determinant), posteriors go as prior · exp(-D / 2).
 * The first class wins a tie.
 */
export interface Rule {
  priors: number[];
  /** [actual][predicted]: the class of least expected cost is predicted. Null: the most probable. */
  costs: number[][] | null;
  axes: number;
  /** Two classes: `positive` is predicted where its log-odds exceed `threshold`, which overrides costs. */
  positive: number;
  threshold: number | null;
}
