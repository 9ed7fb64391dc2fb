import type { Scanner } from './scanner';

/** Each is exact in a double. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/**
 * Reads up to `count` fields that are plain numbers into `values` from `offset` on, and returns how many it read.
 * It stops before any other field, which `Scanner.nextField` then takes.
 *
 * Up to 15 digits are gathered exactly in a double, so that one division by a power of ten rounds correctly
 * (Clinger 1990). Later digits are a correction that leaves the result within one unit in the last place.
 * Bytes are written as numbers here: imported constants would cost a load each.
 */
export function readNumbers(
  scanner: Scanner,
  point: number,
  values: Float64Array,
  offset: number,
  count: number,
): number {
  const { window, delimiter } = scanner;
  const { bytes, view } = window;
  const powers = POWERS_OF_TEN;
  const stop = offset + count;
  let next = window.at | 0;
  let out = offset | 0;
  while (out < stop) {
    let at = next;
    let byte = bytes[at];
    let quoted = false;
    if (byte < 45) {
      while (byte === 32) byte = bytes[(at = (at + 1) | 0)];
      quoted = byte === 34;
      if (quoted) byte = bytes[(at = (at + 1) | 0)];
    }
    // Signs are a coin toss to the branch predictor, so they are arithmetic.
    const minus = ((byte ^ 45) - 1) >>> 31;
    at = (at + minus) | 0;
    const first = at;
    let mantissa = 0;
    byte = bytes[at];
    while (byte >= 48 && byte <= 57) {
      mantissa = mantissa * 10 + (byte - 48);
      byte = bytes[(at = (at + 1) | 0)];
    }
    let digits = (at - first) | 0;
    if (digits > 15) break;

    let scale = 0;
    let tail = 0;
    if (byte === point) {
      const fraction = (at = (at + 1) | 0);
      while (mantissa < 1e11) {
        // Four bytes at once: all are digits if no lane exceeds 9; then pairs, then the four, are combined.
        const word = view.getInt32(at, true) ^ 0x30303030;
        if ((((word + 0x76767676) | word) & 0x80808080) !== 0) break;
        const pairs = (Math.imul(word, 10) + (word >>> 8)) & 0x00ff00ff;
        mantissa = mantissa * 1e4 + (Math.imul(pairs, 0x00640001) >>> 16);
        at = (at + 4) | 0;
      }
      byte = bytes[at];
      while (byte >= 48 && byte <= 57 && mantissa < 1e14) {
        mantissa = mantissa * 10 + (byte - 48);
        byte = bytes[(at = (at + 1) | 0)];
      }
      scale = (at - fraction) | 0;
      digits = (digits + scale) | 0;
      for (let unit = 0.1; byte >= 48 && byte <= 57; unit *= 0.1) {
        tail += (byte - 48) * unit;
        byte = bytes[(at = (at + 1) | 0)];
      }
    }
    if (digits === 0) break;

    if (byte !== delimiter) {
      if ((byte | 32) === 101) {
        const sign = bytes[++at];
        if (sign === 45 || sign === 43) at++;
        const from = at;
        let exponent = 0;
        for (byte = bytes[at]; byte >= 48 && byte <= 57 && exponent < 1000; byte = bytes[++at]) {
          exponent = exponent * 10 + (byte - 48);
        }
        if (at === from) break;
        scale += sign === 45 ? exponent : -exponent;
      }
      if (byte === 37) byte = bytes[++at];
      if (quoted && byte === 34) {
        quoted = false;
        byte = bytes[++at];
      }
      while (byte === 32 && delimiter !== 32) byte = bytes[++at];
      if (byte !== delimiter && byte !== 10 && byte !== 13) break;
    }
    if (quoted || scale > 22 || scale < -22) break;

    let value = mantissa;
    if (scale > 0) value = tail === 0 ? mantissa / powers[scale] : mantissa / powers[scale] + tail / powers[scale];
    else if (scale < 0 || tail !== 0) value = mantissa * powers[-scale] + tail * powers[-scale];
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
  return out - offset;
}
