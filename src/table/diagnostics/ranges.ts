import { columnBounds } from '../../kernels/columns';
import { viewOf } from '../../kernels/view';
import { isFarOutside, looksLikeCode } from '../values/missing-codes';
import { tallyIn } from './tally';

/** The extent of each feature's values, apart from those that may be codes for a missing value. */
export interface Ranges {
  /** The least and the greatest value of each feature in turn. */
  bounds: Float64Array;
  /** By feature, how often each such code occurs. The count is short for one that lies within the bounds. */
  codes: Map<number, Map<number, number>>;
}

/** `values` is rows x width. Only a column that ends in such a code is looked at value by value. */
export function rangesOf(values: Float64Array, rows: number, width: number): Ranges {
  const { least, most } = columnBounds(viewOf({ rows, columns: width, data: values }));
  const bounds = new Float64Array(2 * width);
  const codes: Ranges['codes'] = new Map();
  for (let feature = 0; feature < width; feature++) {
    let low = least[feature];
    let high = most[feature];
    if (looksLikeCode(low) || looksLikeCode(high)) {
      [low, high] = [Infinity, -Infinity];
      for (let at = feature; at < rows * width; at += width) {
        const value = values[at];
        if (!(value < low || value > high)) continue;
        if (looksLikeCode(value)) tallyIn(codes, feature, value);
        else [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
    }
    bounds[2 * feature] = low;
    bounds[2 * feature + 1] = high;
  }
  return { bounds, codes };
}

export function addRanges({ bounds, codes }: Ranges, part: Ranges): void {
  for (let at = 0; at < bounds.length; at++) bounds[at] = (at & 1 ? Math.max : Math.min)(bounds[at], part.bounds[at]);
  for (const [feature, own] of part.codes) for (const [code, count] of own) tallyIn(codes, feature, code, count);
}

/** A number that lies within the range of this many features, and of a tenth of all, is an ordinary one in its table. */
const MANY_FEATURES = 10;
/** Among thousands of columns of counts, one will have such a number as an outlier, but not this often. */
const BEYOND_CHANCE = 3;

/** Returns a function that gives the numbers that mark a missing value in a feature, and the least of its other values. */
export function codeFinder({ bounds, codes }: Ranges): (feature: number) => { missing: number[]; least: number } {
  const ordinary = new Map<number, boolean>();
  function isOrdinary(code: number): boolean {
    if (!ordinary.has(code)) {
      let within = 0;
      for (let at = 0; at < bounds.length; at += 2) within += Number(bounds[at] < code && code < bounds[at + 1]);
      ordinary.set(code, within >= Math.max(MANY_FEATURES, bounds.length / 20));
    }
    return ordinary.get(code)!;
  }
  return (feature) => {
    let [least, most] = [bounds[2 * feature], bounds[2 * feature + 1]];
    const missing: number[] = [];
    for (const [code, count] of [...(codes.get(feature) ?? [])].sort(
      ([a], [b]) => Math.abs(a) - Math.abs(b) || a - b,
    )) {
      if (isFarOutside(code, count, least, most) && (count >= BEYOND_CHANCE || !isOrdinary(code))) missing.push(code);
      else [least, most] = [Math.min(least, code), Math.max(most, code)];
    }
    return { missing, least };
  };
}
