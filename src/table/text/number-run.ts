// The hot loops. Bytes are written as numbers, and sums end in `| 0`: a named constant or an overflow check costs time here.
import type { Scanner } from './scanner';

/** Each is exact in a double. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** A word is four bytes of text, the first one lowest, with "0" taken out of each. All are digits if none exceeds 9. */
const allDigits = (word: number): boolean => (((word + 0x76767676) | word) & 0x80808080) === 0;

/** Two multiplications join a word's digits into pairs, and the pairs into one number. */
const fourDigits = (word: number): number => Math.imul((Math.imul(word, 0x0a01) >>> 8) & 0x00ff00ff, 0x00640001) >>> 16;

/** (whole + tail) / divisor, rounded once: Dekker's exact product recovers what the first division loses. */
function longQuotient(whole: number, tail: number, divisor: number): number {
  const inverse = 1 / divisor;
  const rough = whole * inverse;
  const roughHigh = rough * 134217729 - (rough * 134217729 - rough);
  const divisorHigh = divisor * 134217729 - (divisor * 134217729 - divisor);
  const divisorLow = divisor - divisorHigh;
  const remainder = whole - roughHigh * divisorHigh - roughHigh * divisorLow - (rough - roughHigh) * divisor;
  return rough + (remainder + tail) * inverse;
}

/**
 * Reads fields of one to three digits, such as pixels and counts, and returns the next offset.
 * Their lengths vary at random, so they are found without a branch: of digits, commas, tabs and spaces, only digits have bit 4.
 */
function readSmallCounts({ window, delimiter }: Scanner, values: Float64Array, offset: number, stop: number): number {
  const { view } = window;
  let at = window.at | 0;
  let out = offset | 0;
  while (out < stop) {
    const text = view.getInt32(at, true);
    const second = (text >>> 12) & 1;
    const length = (1 + second + ((text >>> 20) & second)) | 0;
    const word = (text ^ 0x30303030) << (32 - 8 * length);
    if (!allDigits(word) || ((text >>> (8 * length)) & 255) !== delimiter) break;
    values[out] = fourDigits(word);
    out = (out + 1) | 0;
    at = (at + length + 1) | 0;
  }
  window.at = at;
  return out;
}

/**
 * Reads fields that are plain numbers, and returns the next offset.
 *
 * Up to 15 digits are gathered exactly in a double, so that one division by a power of ten rounds correctly
 * (Clinger 1990). Later digits are a correction that leaves the result within one unit in the last place.
 */
function readDecimals(scanner: Scanner, point: number, values: Float64Array, offset: number, stop: number): number {
  const { window, delimiter } = scanner;
  const { bytes, view } = window;
  const powers = POWERS_OF_TEN;
  let next = window.at | 0;
  let out = offset | 0;
  while (out < stop) {
    let at = next;
    let byte = bytes[at];
    let quoted = false;
    if (byte < 45) {
      quoted = byte === 34;
      if (quoted) byte = bytes[(at = (at + 1) | 0)];
      while (byte === 32) byte = bytes[(at = (at + 1) | 0)];
    }
    // Signs are a coin toss to the branch predictor, so they are arithmetic.
    const minus = ((byte ^ 45) - 1) >>> 31;
    const first = (at = (at + minus) | 0);
    let mantissa = 0;
    for (byte = bytes[at]; (byte - 48) >>> 0 < 10; byte = bytes[(at = (at + 1) | 0)])
      mantissa = mantissa * 10 + (byte - 48);
    let digits = (at - first) | 0;
    if (digits > 15) break;

    // The number is (mantissa + tail) / 10^scale.
    let scale = 0;
    let tail = 0;
    if (byte === point && (quoted || point !== delimiter)) {
      const fraction = (at = (at + 1) | 0);
      let word = view.getInt32(at, true) ^ 0x30303030;
      while (allDigits(word) && mantissa < 1e11) {
        mantissa = mantissa * 1e4 + fourDigits(word);
        word = view.getInt32((at = (at + 4) | 0), true) ^ 0x30303030;
      }
      scale = (at - fraction) | 0;
      let rest = 0;
      let length = 0;
      for (byte = (word & 255) ^ 48; (byte - 48) >>> 0 < 10; byte = bytes[(at = (at + 1) | 0)]) {
        if (length === 9) continue;
        rest = (Math.imul(rest, 10) + byte - 48) | 0;
        length = (length + 1) | 0;
      }
      const shifted = mantissa * powers[length];
      if (shifted < 9e15) {
        mantissa = shifted + rest;
        scale = (scale + length) | 0;
      } else tail = rest / powers[length];
      digits = (digits + scale) | 0;
    }
    if (digits === 0) break;

    if (byte !== delimiter) {
      if ((byte | 32) === 101) {
        const sign = bytes[++at];
        if (sign === 45 || sign === 43) at++;
        const from = at;
        let exponent = 0;
        for (byte = bytes[at]; (byte - 48) >>> 0 < 10 && exponent < 1000; byte = bytes[++at])
          exponent = exponent * 10 + (byte - 48);
        if (at === from) break;
        scale += sign === 45 ? exponent : -exponent;
      }
      if (byte === 37) byte = bytes[++at];
      if (quoted && byte === 34) {
        quoted = false;
        byte = bytes[++at];
      } else while (byte === 32 && delimiter !== 32) byte = bytes[++at];
      if (byte !== delimiter && byte !== 10 && byte !== 13) break;
    }
    if (quoted || scale > 22 || scale < -22) break;

    let value: number;
    if (scale < 0) value = mantissa * powers[-scale] + tail * powers[-scale];
    else value = tail === 0 ? mantissa / powers[scale] : longQuotient(mantissa, tail, powers[scale]);
    values[out] = value * (1 - 2 * minus);
    out = (out + 1) | 0;
    if (byte !== delimiter) {
      scanner.ended = true;
      next = at;
      break;
    }
    next = (at + 1) | 0;
  }
  window.at = next;
  return out;
}

/**
 * Reads up to `count` fields that are plain numbers into `values` from `offset` on, and returns how many it read.
 * It stops before any other field, which `Scanner.nextField` then takes.
 */
export function readNumbers(
  scanner: Scanner,
  point: number,
  values: Float64Array,
  offset: number,
  count: number,
): number {
  const stop = offset + count;
  const reached = readSmallCounts(scanner, values, offset, stop);
  return (reached === stop ? stop : readDecimals(scanner, point, values, reached, stop)) - offset;
}
