import type { Dense } from '../kernels/dense';
import { nearestClasses, type Distances } from './distances';
import { criticalF, fTail } from './distributions';
import { interpolatedFTail } from './f-tails';
import type { IncompleteRows } from './marginal';
import { hasTypicality, methodOf, type Model } from './methods/table';
import { degreesOf } from './moments';

/** A row is unlike every class when its typicality is below this. */
export const ATYPICAL = 0.001;

/** Stands for a squared distance that overflows, or one to classes that are all out of reach. */
const FARTHEST = 1e280;

/** Each row's squared distance to its nearest class, and Hotelling's F for it. `df2` is 0 where there is no F. */
export interface Remoteness {
  squared: Float64Array;
  f: Float64Array;
  df1: Float64Array;
  df2: Float64Array;
}

function squaredDistances({ rows, columns, data }: Dense, nearest: Int32Array): Float64Array {
  const squared = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    const measured = data[row * columns + nearest[row]];
    squared[row] = measured < FARTHEST ? Math.max(measured, 0) : FARTHEST;
  }
  return squared;
}

/**
 * A new row of a normal class with n rows lies at a squared distance D² for which D² · n / (n + 1) · (v - p + 1) / (v p)
 * follows F(p, v - p + 1), where v is the covariance's degrees of freedom.
 */
function fillHotelling(
  { squared, f, df1, df2 }: Remoteness,
  model: Model,
  nearest: Int32Array,
  leftOut?: Int32Array,
): void {
  const { counts } = model;
  const shared = methodOf(model).typicality === 'pooled';
  const pooledDegrees = degreesOf(counts);
  for (let row = 0; row < squared.length; row++) {
    const from = leftOut ? leftOut[row] : -1;
    const count = counts[nearest[row]] - (from === nearest[row] ? 1 : 0);
    const degrees = shared ? pooledDegrees - (from >= 0 && counts[from] > 1 ? 1 : 0) : count - 1;
    const features = df1[row];
    if (degrees < features || features === 0) continue;
    df2[row] = degrees - features + 1;
    f[row] = (squared[row] * (count / (count + 1)) * df2[row]) / (degrees * features);
  }
}

/** `leftOut` has the class, if any, from which each row was removed. `incomplete` rows have fewer values. */
export function remotenessOf(
  model: Model,
  { reported, whole }: Distances,
  incomplete: IncompleteRows | null,
  leftOut?: Int32Array,
): Remoteness {
  const nearest = nearestClasses(reported);
  const squared = squaredDistances(reported, nearest);
  const perRow = (): Float64Array => new Float64Array(reported.rows);
  const remoteness = { squared, f: perRow(), df1: perRow().fill(model.features.length), df2: perRow() };
  incomplete?.rows.forEach((row, at) => (remoteness.df1[row] -= incomplete.missing[at].length));
  if (whole && hasTypicality(model)) fillHotelling(remoteness, model, nearest, leftOut);
  return remoteness;
}

/** Works a thing out once for each pair of degrees of freedom. */
function byDegrees<Thing>(compute: (df1: number, df2: number) => Thing): (df1: number, df2: number) => Thing {
  const known = new Map<number, Thing>();
  let lastKey = NaN;
  let last: Thing;
  return (df1, df2) => {
    const key = df2 * 8192 + df1;
    if (key === lastKey) return last;
    lastKey = key;
    if (!known.has(key)) known.set(key, compute(df1, df2));
    return (last = known.get(key)!);
  };
}

export function distanceAt({ squared }: Remoteness, row: number): number {
  return Math.sqrt(squared[row]);
}

export function typicalityAt({ f, df1, df2 }: Remoteness, row: number): number | null {
  return df2[row] > 0 ? fTail(f[row], df1[row], df2[row]) : null;
}

/** Returns a function that gives the typicality of every row; NaN where there is none. */
export function typicalities(): (remoteness: Remoteness) => Float64Array {
  const tailOf = byDegrees(interpolatedFTail);
  return ({ f, df1, df2 }) => {
    const tails = new Float64Array(f.length);
    for (let row = 0; row < f.length; row++) tails[row] = df2[row] > 0 ? tailOf(df1[row], df2[row])(f[row]) : NaN;
    return tails;
  };
}

/** Returns a function that marks the rows below ATYPICAL, with no tail probability per row. */
export function atypicalTest(): (remoteness: Remoteness) => Uint8Array {
  const limitOf = byDegrees((df1, df2) => criticalF(ATYPICAL, df1, df2));
  return ({ f, df1, df2 }) => {
    const atypical = new Uint8Array(f.length);
    for (let row = 0; row < f.length; row++) {
      // An F of 1 is never rare, which spares most rows the look-up.
      if (df2[row] === 0 || f[row] <= 1) continue;
      if (f[row] > limitOf(df1[row], df2[row])) atypical[row] = 1;
    }
    return atypical;
  };
}
