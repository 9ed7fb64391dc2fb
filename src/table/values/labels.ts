import { type Cell, isNoLabel, labelText } from './cells';
import type { LabelRules } from '../plan';

/** The class that a cell names, or null for an unknown. */
export function classOf(cell: Cell, rules: LabelRules): string | null {
  const typed = labelText(cell);
  const label = rules.merge.get(typed) ?? typed;
  if (rules.unknown.has(typed) || rules.unknown.has(label)) return null;
  return isNoLabel(label) && !rules.literal.has(label) ? null : label;
}

/** "NA" is a value among codes like it (EU, AS), and a gap among words (male, female). */
export function naIsValue(texts: Iterable<string>): boolean {
  const others = [...texts].filter((text) => !isNoLabel(text));
  const isCode = (text: string): boolean => /^[A-Z]{2,5}$/.test(text) && !/^(YES|OK|ON|OFF)$/.test(text);
  return others.every(isCode) && others.some((text) => text.length === 2 || /^(EMEA|APAC|LATAM)$/.test(text));
}
