import { entryAt } from '../kernels/dense';
import { nearestClasses, type Distances } from './distances';
import { criticalF, fTail } from './distributions';
import type { Model } from './model';
import { degreesOf } from './moments';

/** A row is unlike every class when its typicality is below this. */
export const ATYPICAL = 0.001;

/** Stands for a squared distance that overflows, or one to classes that are all out of reach. */
const FARTHEST = 1e280;

/** Each row's distance to its nearest class, and Hotelling's F for it. `df2` is 0 where there is no F. */
export interface Remoteness {
  distance: Float64Array;
  f: Float64Array;
  df1: Float64Array;
  df2: Float64Array;
}

/**
 * A new row of a normal class with n rows lies at a squared distance D² for which D² · n / (n + 1) · (v - p + 1) / (v p)
 * follows F(p, v - p + 1), where v is the covariance's degrees of freedom. `leftOut` has the class, if any, from which
 * each row was removed.
 */
export function remotenessOf(model: Model, { reported, calibrated }: Distances, leftOut?: Int32Array): Remoteness {
  const { counts } = model;
  const features = model.features.length;
  const pooledDegrees = degreesOf(counts);
  const nearest = nearestClasses(reported);
  const [distance, f, df1, df2] = [0, 1, 2, 3].map(() => new Float64Array(reported.rows));
  df1.fill(features);
  for (let row = 0; row < reported.rows; row++) {
    const measured = entryAt(reported, row, nearest[row]);
    const squared = measured < FARTHEST ? Math.max(measured, 0) : FARTHEST;
    distance[row] = Math.sqrt(squared);
    if (!calibrated) continue;
    const from = leftOut ? leftOut[row] : -1;
    const count = counts[nearest[row]] - (from === nearest[row] ? 1 : 0);
    const degrees = model.pooled ? pooledDegrees - (from >= 0 && counts[from] > 1 ? 1 : 0) : count - 1;
    if (features === 0 || degrees < features) continue;
    df2[row] = degrees - features + 1;
    f[row] = (squared * (count / (count + 1)) * df2[row]) / (degrees * features);
  }
  return { distance, f, df1, df2 };
}

export function typicalityAt({ f, df1, df2 }: Remoteness, row: number): number | null {
  return df2[row] > 0 ? fTail(f[row], df1[row], df2[row]) : null;
}

/** Returns a test of a row against ATYPICAL that needs no tail probability per row. */
export function atypicalTest(): (remoteness: Remoteness, row: number) => boolean {
  const critical = new Map<number, number>();
  return ({ f, df1, df2 }, row) => {
    // An F of 1 is never rare, which spares most rows the look-up.
    if (df2[row] === 0 || f[row] <= 1) return false;
    const key = df2[row] * 8192 + df1[row];
    let limit = critical.get(key);
    if (limit === undefined) critical.set(key, (limit = criticalF(ATYPICAL, df1[row], df2[row])));
    return f[row] > limit;
  };
}
