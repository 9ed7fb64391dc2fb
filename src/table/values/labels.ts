import { isNoLabel, labelText, type Cell } from './cells';

export interface LabelRules {
  /** By `spellingKey`, the one spelling of a class that is typed in several. */
  spellings: Map<string, string>;
  merge: Map<string, string>;
  unknown: Set<string>;
  /** The classes to keep; null keeps all. */
  only: Set<string> | null;
  /** Texts such as "NA" that are classes here, though they usually mark a missing value. */
  literal: Set<string>;
}

/** Each allele twice, as in "Aa" and "AaBb". There the letter case is the meaning. */
const GENOTYPE = /^(?:([a-z])\/?\1[ ;]?)+$/i;

/** What the spellings of one class share: 1 and 1.0, or words apart from their letter case, width and final stop. */
export function spellingKey(label: string): string {
  const plain = label.normalize('NFKC').replace(/(?<=\p{L})[.。]$/u, '');
  return GENOTYPE.test(plain) ? plain : plain.toLowerCase().replace(/^([+-]?\d+)[.,]0{1,2}$|^([+-]?\d+)\.0*$/, '$1$2');
}

export function respelled(label: string, spellings: LabelRules['spellings']): string {
  return spellings.size === 0 ? label : (spellings.get(spellingKey(label)) ?? label);
}

/** The class that a cell names, or null for an unknown. */
export function classOf(cell: Cell, rules: LabelRules): string | null {
  const typed = respelled(labelText(cell), rules.spellings);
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
