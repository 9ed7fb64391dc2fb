import { parseNumber } from './numbers';

const STATED = /^([<>≤≥＜＞])=? ?(.+)$/;
const UNSTATED =
  /^(?:[<＜] ?[a-z. ]{0,20}|b\.?d\.?l\.?|b\.?l\.?[oq]?[dq]\.?|l?lo[dq]|(?:below|under) (?:the )?(?:lo[dq]|detection|limit).*|not detected)$/i;

/** Whether a clean text is below a detection limit that it does not state, as "<LOD" and "b.d.l." are. */
export function isBelowLimit(text: string): boolean {
  return UNSTATED.test(text);
}

/** The usual stand-in for a value beyond a stated limit: 0.05 for "<0.1", and 200 for ">200". NaN for any other text. */
export function valueAtLimit(text: string, numberOf: (text: string) => number = parseNumber): number {
  const [, sign, rest] = STATED.exec(text) ?? [];
  const limit = rest === undefined ? NaN : numberOf(rest);
  return limit > 0 && '<≤＜'.includes(sign) ? limit / 2 : limit;
}

export function isCensored(text: string): boolean {
  return isBelowLimit(text) || !Number.isNaN(valueAtLimit(text));
}
