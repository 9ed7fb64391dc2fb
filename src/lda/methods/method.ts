import type { Dense } from '../../kernels/dense';
import type { View } from '../../kernels/view';
import type { Covariance } from '../covariance';
import type { Distances } from '../distances';
import type { IncompleteRows } from '../marginal';
import type { Axes, BaseModel, ModelParts } from '../model';

/** The covariances that a method can build on, shrunk as the fit asks. */
export interface Covariances {
  pooled: Covariance;
  /** Null for a class whose own is singular. Empty unless the method `needsClassScatters`. */
  ofClasses: (Covariance | null)[];
  axesUnder(covariance: Covariance): Axes;
}

/** Rewrites whole-space distances as if each row with a class had been left out of the fit. */
export type LeaveOneOut = (rows: View, classes: Int32Array, distances: Distances) => void;

/** The mathematics of one method. What users are told of it is in `contract/methods.ts`. */
export interface Method<Model extends BaseModel> {
  needsClassScatters: boolean;
  /** The parts that its stored models must have. */
  requiredParts: (keyof ModelParts)[];
  fit(base: BaseModel, covariances: Covariances): Model;
  /** About how many numbers a model holds, where the rows are few for the features. */
  sizeWhenWide(shape: { rows: number; features: number; classes: number; shrunk: boolean }): number;
  /** `axes` is how many leading axes to use, and `scores` are the rows' own. `whole` asks for what typicality needs. */
  distances(model: Model, axes: number, rows: View, scores: Dense, whole: boolean): Distances;
  /**
   * Corrects the scores and distances of rows with missing values, so that they rest on the other values alone. Where
   * it is absent, or the model keeps no covariance, a missing value counts as average.
   */
  marginalize?(model: Model, axes: number, incomplete: IncompleteRows, scores: Dense, distances: Distances): void;
  /** The covariance under which its distances have an F distribution; null where they have none. */
  typicality: 'pooled' | 'own' | null;
  /** Leave-one-out without refits, for a model with no shrinkage and no selection. */
  closedForm?: {
    holds(spec: { pooling: 'size' | 'equal'; allAxes: boolean }): boolean;
    leaveOneOut(model: Model): LeaveOneOut;
  };
}
