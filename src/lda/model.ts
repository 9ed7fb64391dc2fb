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
 * An inverse covariance, in the form that measures the squared Mahalanobis length of a difference d.
 * Without `diagonal` that is |factors · d|², and `factors` is lower triangular. With it (wide data)
 * it is sum(diagonal · d²) - |factors · d|², and `factors` has few rows.
 */
export interface PrecisionFactor {
  factors: Dense;
  diagonal: Float64Array | null;
  /** Of the covariance. */
  logDeterminant: number;
}

/** What the models of all methods have, as plain data. Nothing in a model depends on priors, costs or a threshold. */
export interface BaseModel {
  /** Which columns of a row it uses, in order. */
  features: number[];
  /** Rows per class. A fold's model has 0 for a class that it cannot predict. */
  counts: number[];
  /** classes x features */
  means: Dense;
  centre: Float64Array;
  shrinkage: number;
  /** Its covariances are plain sample covariances of features fixed beforehand, as typicality assumes. */
  isClassical: boolean;
  /** Of the pooled covariance, whatever the method. */
  axes: Axes;
}

/** What a method may add to a model, and a model file can store. A class that cannot be predicted has null. */
export interface ModelParts {
  pooled?: PrecisionFactor | null;
  classPrecisions?: (PrecisionFactor | null)[];
  classAxes?: (Axes | null)[];
}
