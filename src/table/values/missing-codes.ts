const CODE = /^(?:-1|-9|-?9{2,}(?:\.9+)?|-?(?:7{3,}|8{3,})|-3276[78]|-?(?:1|9\.9+\d*|3\.4\d*)e\+3\d)$/;

/** Whether a number is one that people and instruments write in place of a missing value. */
export function looksLikeCode(value: number): boolean {
  return (value <= -1 || value >= 99) && CODE.test(String(value));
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
