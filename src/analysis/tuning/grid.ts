import type { GridPoint } from '../../contract/fitting';
import { BLENDING_METHOD, METHOD_TRAITS } from '../../contract/methods';
import type { FixedSpec } from '../fit/fixed';

const SHRINKAGES = ['auto', 1e-4, 1e-3, 0.01, 0.1, 0.6, 1] as const;
const TOPS = [10, 30, 100, 300, 1000];
/** Once features are selected, the choice is between their correlations and none. */
const SHRINKAGES_OF_TOP = ['auto', 1] as const;
const BLENDS = [1, 0.75, 0.5, 0.25, 0];
/** A covariance for each class is tried unasked up to this many features. */
const MOST_BLENDED = 100;

/** The settings that tuning may change. */
export interface Freedom {
  shrinkage: boolean;
  top: boolean;
  asinh: boolean;
  blend: 'no' | 'must' | 'may';
}

/** The settings to try on `features` features. The first is `base`. */
export function gridOf(base: GridPoint, free: Freedom, features: number): GridPoint[] {
  const shrinkages = (offered: readonly GridPoint['shrinkage'][]): GridPoint['shrinkage'][] =>
    free.shrinkage ? [...offered] : [base.shrinkage];
  const blended = (blends: number[]): GridPoint[] =>
    blends.flatMap((blend) =>
      shrinkages([base.shrinkage, 'auto', 0.6]).map((shrinkage) => ({ ...base, blend, shrinkage })),
    );
  const tops = free.top ? TOPS.filter((top) => top < features) : [];
  const points =
    free.blend === 'must'
      ? blended(BLENDS)
      : [
          base,
          ...shrinkages(SHRINKAGES).map((shrinkage) => ({ ...base, shrinkage })),
          ...tops.flatMap((top) => shrinkages(SHRINKAGES_OF_TOP).map((shrinkage) => ({ ...base, top, shrinkage }))),
          ...(free.blend === 'may' && features <= MOST_BLENDED ? blended([0.5]) : []),
        ];
  const all = free.asinh ? [...points, ...points.map((point) => ({ ...point, asinh: true }))] : points;
  return [...new Map(all.map((point) => [JSON.stringify(point), point])).values()];
}

export function withPoint<Spec extends FixedSpec>(spec: Spec, point: GridPoint): Spec {
  return { ...spec, ...point, method: point.blend === null ? spec.method : BLENDING_METHOD };
}

/** Whether `linearTrials` can stand in for a fit. */
export function isPlainLinear({ method, pooling, stepwise, pca, robust }: FixedSpec): boolean {
  return METHOD_TRAITS[method].isLinear && pooling === 'size' && !stepwise && !pca && !robust;
}
