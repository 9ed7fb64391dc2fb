import { type Cell, isNoLabel, labelText } from './cells';

export interface LabelRules {
  merge: Map<string, string>;
  unknown: Set<string>;
  /** The classes to keep; null keeps all. */
  only: Set<string> | null;
  /** Texts such as "NA" that are classes here, though they usually mark a missing value. */
  literal: Set<string>;
  /** The label of a row of totals below the data. */
  totals: string | null;
}

/** The class that a cell names, or null for an unknown. */
export function classOf(cell: Cell, rules: LabelRules): string | null {
  const typed = labelText(cell);
  const label = rules.merge.get(typed) ?? typed;
  if (rules.unknown.has(typed) || rules.unknown.has(label)) return null;
  return isNoLabel(label) && !rules.literal.has(label) ? null : label;
}

/** "NA" is a value among codes like it (EU, AS), and a missing value among words (male, female). */
export function naIsValue(texts: Iterable<string>): boolean {
  const others = [...texts].filter((text) => !isNoLabel(text));
  const isCode = (text: string): boolean => /^[A-Z]{2,5}$/.test(text) && !/^(YES|OK|ON|OFF)$/.test(text);
  return others.every(isCode) && others.some((text) => text.length === 2 || /^(EMEA|APAC|LATAM)$/.test(text));
}
