import type { BaseModel, PrecisionFactor } from '../model';
import type { Method } from './method';
import { marginalizeQuadratic, quadratic, quadraticDistances } from './quadratic';

export interface RegularizedModel extends BaseModel {
  method: 'rda';
  classPrecisions: (PrecisionFactor | null)[];
}

/** Friedman's (1989) regularized discriminant analysis: QDA with each class's covariance blended with the pooled one. */
export const regularized: Method<RegularizedModel> = {
  needsClassScatters: true,
  requiredParts: ['classPrecisions'],
  fit: (base, covariances) => ({ ...quadratic.fit(base, covariances), method: 'rda' }),
  sizeWhenWide: ({ rows, features, classes }) => (classes + 1) * Math.min(rows, features) * features,
  distances: quadraticDistances,
  marginalize: marginalizeQuadratic,
  typicality: null,
};
