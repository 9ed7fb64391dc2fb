import { BELOW_SIGNS, STATED_LIMIT, UNSTATED_LIMIT } from '../../contract/cell-patterns';
import { parseNumber } from './numbers';

/** Whether a clean text is below a detection limit that it does not state, as "<LOD" and "b.d.l." are. */
export function isBelowLimit(text: string): boolean {
  return UNSTATED_LIMIT.test(text);
}

export function isUpperLimit(text: string): boolean {
  return /^[>≥＞]/.test(text);
}

/** The usual stand-in for a value beyond a stated limit: 0.05 for "<0.1", and 200 for ">200". NaN for any other text. */
export function valueAtLimit(text: string, numberOf: (text: string) => number = parseNumber): number {
  const [, sign, rest] = STATED_LIMIT.exec(text) ?? [];
  const limit = rest === undefined ? NaN : numberOf(rest);
  return limit > 0 && BELOW_SIGNS.includes(sign) ? limit / 2 : limit;
}

export function isCensored(text: string): boolean {
  return isBelowLimit(text) || !Number.isNaN(valueAtLimit(text));
}
