import { zeros, type Dense } from '../../kernels/dense';
import type { View } from '../../kernels/view';
import { squaredLengths } from '../covariance';
import { fromEachMean, toCentroids, type Distances } from '../distances';
import { leaveOutOfOwnClass } from '../leave-one-out';
import type { BaseModel, PrecisionFactor } from '../model';
import type { Method } from './method';

export interface QuadraticModel extends BaseModel {
  method: 'qda';
  classPrecisions: (PrecisionFactor | null)[];
}

/** The Mahalanobis distance under each class's own covariance; its log determinant is added for the decision. */
function distances(model: QuadraticModel, _axes: number, rows: View, scores: Dense): Distances {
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
  const whole = model.shrinkage === 0;
  return { decisive, reported: whole ? lengths : toCentroids(scores, model, scores.columns), whole };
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
  distances,
  typicality: 'own',
  closedForm: { holds: () => true, leaveOneOut: leaveOutOfOwnClass },
};
