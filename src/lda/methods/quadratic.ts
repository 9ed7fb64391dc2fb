import { dot, rowOf, zeros, type Dense } from '../../kernels/dense';
import { centred, type View } from '../../kernels/view';
import { squaredLengths } from '../covariance';
import { fromEachMean, toCentroids, type Distances } from '../distances';
import { leaveOutOfOwnClass } from '../leave-one-out';
import { entriesAt, marginalsOf, timesPrecision, type IncompleteRows } from '../marginal';
import type { BaseModel, PrecisionFactor } from '../model';
import type { Method } from './method';

export interface QuadraticModel extends BaseModel {
  method: 'qda';
  classPrecisions: (PrecisionFactor | null)[];
}

type ClassCovariances = Omit<QuadraticModel, 'method'>;

/** The Mahalanobis distance under each class's own covariance; its log determinant is added for the decision. */
export function quadraticDistances(model: ClassCovariances, _axes: number, rows: View, scores: Dense): Distances {
  const { classPrecisions } = model;
  const lengths = fromEachMean(
    model,
    rows,
    (differences, index) => classPrecisions[index] && squaredLengths(differences, classPrecisions[index]),
  );
  const logDeterminants = classPrecisions.map((precision) => precision?.logDeterminant ?? 0);
  const decisive = zeros(lengths.rows, lengths.columns);
  for (let at = 0; at < lengths.data.length; at++)
    decisive.data[at] = lengths.data[at] + logDeterminants[at % lengths.columns];
  const whole = model.isClassical;
  return { decisive, reported: whole ? lengths : toCentroids(scores, model, scores.columns), whole };
}

export function marginalizeQuadratic(
  model: ClassCovariances,
  _axes: number,
  incomplete: IncompleteRows,
  _scores: Dense,
  { decisive, reported, whole }: Distances,
): void {
  model.classPrecisions.forEach((precision, index) => {
    if (!precision) return;
    const marginalOf = marginalsOf(precision);
    const gradients = timesPrecision(centred(incomplete.values, rowOf(model.means, index)), precision);
    incomplete.rows.forEach((row, at) => {
      const { solve, logDeterminant } = marginalOf(incomplete.missing[at]);
      const gradient = entriesAt(gradients, at, incomplete.missing[at]);
      const excess = dot(gradient, solve(gradient));
      decisive.data[row * decisive.columns + index] += logDeterminant - excess;
      if (whole) reported.data[row * reported.columns + index] -= excess;
    });
  });
}

/** Quadratic discriminant analysis: each class has its own covariance. */
export const quadratic: Method<QuadraticModel> = {
  needsClassScatters: true,
  requiredParts: ['classPrecisions'],
  fit: (base, { ofClasses }) => ({
    ...base,
    method: 'qda',
    classPrecisions: ofClasses.map((covariance) => covariance && covariance.precision()),
  }),
  sizeWhenWide: ({ rows, features }) => rows * features,
  distances: quadraticDistances,
  marginalize: marginalizeQuadratic,
  typicality: 'own',
  closedForm: { holds: () => true, leaveOneOut: leaveOutOfOwnClass },
};
