import { isFarOutside, looksLikeCode } from '../values/missing-codes';
import { tallyIn } from './tally';

/** The extent of each feature's values, apart from those that may be codes for a missing value. */
export interface Ranges {
  /** The least and the greatest value of each feature in turn. */
  bounds: Float64Array;
  /** By feature, how often each such code occurs. The count is short for one that lies within the bounds. */
  codes: Map<number, Map<number, number>>;
}

/** `values` is rows x width. This sees every number of a file, so the usual case is two comparisons. */
export function rangesOf(values: Float64Array, rows: number, width: number): Ranges {
  const bounds = new Float64Array(2 * width);
  for (let at = 0; at < bounds.length; at++) bounds[at] = at & 1 ? -Infinity : Infinity;
  const codes: Ranges['codes'] = new Map();
  for (let row = 0, at = 0; row < rows; row++) {
    for (let bound = 0; bound < bounds.length; bound += 2) {
      const value = values[at++];
      if (!(value < bounds[bound] || value > bounds[bound + 1])) continue;
      if (looksLikeCode(value)) tallyIn(codes, bound / 2, value);
      else {
        if (value < bounds[bound]) bounds[bound] = value;
        if (value > bounds[bound + 1]) bounds[bound + 1] = value;
      }
    }
  }
  return { bounds, codes };
}

export function addRanges({ bounds, codes }: Ranges, part: Ranges): void {
  for (let at = 0; at < bounds.length; at++) bounds[at] = (at & 1 ? Math.max : Math.min)(bounds[at], part.bounds[at]);
  for (const [feature, own] of part.codes) for (const [code, count] of own) tallyIn(codes, feature, code, count);
}

/** The numbers that mark a missing value in a feature, and the least of its other values. */
export function codesOf({ bounds, codes }: Ranges, feature: number): { missing: number[]; least: number } {
  let [least, most] = [bounds[2 * feature], bounds[2 * feature + 1]];
  const missing: number[] = [];
  for (const [code, count] of [...(codes.get(feature) ?? [])].sort(([a], [b]) => Math.abs(a) - Math.abs(b) || a - b)) {
    if (isFarOutside(code, count, least, most)) missing.push(code);
    else [least, most] = [Math.min(least, code), Math.max(most, code)];
  }
  return { missing, least };
}
