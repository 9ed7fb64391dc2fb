const NINES = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((digits) => '9'.repeat(digits));
const SIZES = [
  ...NINES.flatMap((nines) => ['', '.9', '.99', '.999'].map((tail) => nines + tail)),
  '777',
  '888',
  '7777',
  '8888',
  '998',
  '9998',
  '999.25',
];
const CODES = new Set([-1, -9, -32767, -32768, ...SIZES.flatMap((size) => [Number(size), -Number(size)])]);
/** Fill values such as 1e30, and the largest 32-bit float. */
const [LEAST_FILL, MOST_FILL] = [1e30, 3.5e38];

/** Whether a number is one that people and instruments write in place of a missing value. */
export function looksLikeCode(value: number): boolean {
  const size = Math.abs(value);
  if (size < 99) return value === -1 || value === -9;
  return CODES.has(value) || (size >= LEAST_FILL && size <= MOST_FILL && /^(?:1|9\.9|3\.4)\d*e/.test(String(size)));
}

/** Whether such a number, which occurs `count` times, lies too far from its column's other values to be one of them. */
export function isFarOutside(code: number, count: number, least: number, most: number): boolean {
  const gap = Math.max(least - code, code - most);
  const isShort = Math.abs(code) < 100;
  // A column of 0 and -1, or of 1 and 99, has two values and no code. Nor has one that was scaled from -1 to 1.
  if (!(least <= most) || (isShort && least === most) || (code === -1 && most <= 1)) return false;
  if (code <= -99 && least >= 0) return true;
  return gap > (most - least) * (isShort ? 2 : 1) * (count > 1 ? 1 : 5);
}
