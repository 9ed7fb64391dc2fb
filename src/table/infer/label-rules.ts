import type { Notice } from '../../contract/notice';
import { counted, grouped, listed } from '../../contract/phrases';
import type { ReadingOptions } from '../../contract/reading-options';
import { asTyped } from '../diagnostics/assumptions';
import { isNoLabel, labelText } from '../values/cells';
import { naIsValue, respelled, spellingKey, type LabelRules } from '../values/labels';
import { isNumber } from '../values/numbers';
import type { Profile } from './profile';

const MOST_SHOWN = 4;

/** The spellings of each class that has several, the one to keep first: one that the user names, or else the commonest. */
function spellingSets(
  counts: Map<string, number>,
  { asTyped, classes = [], unknown = [], merge = [] }: ReadingOptions,
): string[][] {
  if (asTyped?.includes('labels')) return [];
  const named = new Set([...classes, ...unknown, ...merge.map(({ to }) => to)].map(labelText));
  const merit = (label: string): number =>
    named.has(label) ? Infinity : isNumber(label) ? -label.length : counts.get(label)!;
  const sets = new Map<string, string[]>();
  for (const label of [...counts.keys()].sort().sort((a, b) => merit(b) - merit(a) || 0))
    sets.set(spellingKey(label), [...(sets.get(spellingKey(label)) ?? []), label]);
  // Where "A" and "a" are all there is, the letter case is the class.
  return sets.size === 1 && [...sets.keys()][0].length === 1
    ? []
    : [...sets.values()].filter(({ length }) => length > 1);
}

/** `literal` are classes whatever they look like, and `spellings` those to which others are merged. */
export function labelRules(options: ReadingOptions, literal: string[], spelled: string[] = []): LabelRules {
  const spellings = new Map(spelled.map((label) => [spellingKey(label), label]));
  const labelOf = (typed: string): string => respelled(labelText(typed), spellings);
  return {
    spellings,
    merge: new Map(options.merge?.map(({ from, to }) => [labelOf(from), labelOf(to)])),
    unknown: new Set(options.unknown?.map(labelOf)),
    only: options.classes ? new Set(options.classes.map(labelOf)) : null,
    literal: new Set(literal),
  };
}

/** The rules for a file whose labels are to be matched with a model's classes. */
export function modelLabelRules(options: ReadingOptions, classes: string[]): LabelRules {
  const known = [...new Set([...classes, ...(options.merge ?? []).map(({ from }) => labelText(from))])];
  const keys = known.map(spellingKey);
  const isAlone = (_: string, index: number): boolean => keys.indexOf(keys[index]) === keys.lastIndexOf(keys[index]);
  return labelRules(
    options,
    classes.filter(isNoLabel),
    options.asTyped?.includes('labels') ? [] : known.filter(isAlone),
  );
}

/** Says how a label such as NA was taken, where it could be a class as well as a missing value. */
function doubtfulLabelNotices(column: Profile, options: ReadingOptions, isClass: boolean): Notice[] {
  const { classes, unknown = [] } = options;
  const labels = [...column.counts.keys()];
  const areCodes = labels.every((label) => /^[A-Z][A-Z\d]{0,4}$/.test(label) && !/^(?:YES|NO|MALE)$/.test(label));
  return [...column.statistics.values].flatMap(([text, { count }]) => {
    if (!/^(?:na|null)$/i.test(text) || column.kind !== 'text' || classes || unknown.includes(text)) return [];
    if (text === 'NA' && !isClass && !areCodes && labels.length * count < 0.75 * column.filled) return [];
    const taken = isClass && text === 'NA';
    const remedy = taken
      ? { title: `"${text}" means no class`, options: { unknown: [...unknown, text] } }
      : { title: `"${text}" is a class`, options: { classes: [...labels, text] } };
    const message = `The label "${text}" (${counted(count, 'row')}) was taken ${taken ? 'as a class, though it may mark a missing one' : 'to mean that the class is not known'}.`;
    return [{ level: 'info', assumed: true, message, place: { column: column.name }, remedies: [remedy] }];
  });
}

/** How the class column's cells become classes, and what that assumes. */
export function planLabels(column: Profile, options: ReadingOptions): { rules: LabelRules; notices: Notice[] } {
  const sets = spellingSets(column.counts, options);
  const naIsClass = column.statistics.values.has('NA') && naIsValue(column.counts.keys());
  const notices = doubtfulLabelNotices(column, options, naIsClass);
  if (sets.length > 0) {
    const merges = sets.slice(0, MOST_SHOWN).map(([kept, ...others]) => `${listed(others)} as "${kept}"`);
    const more = sets.length > MOST_SHOWN ? `; and ${grouped(sets.length - MOST_SHOWN)} more` : '';
    notices.push({
      level: 'info',
      assumed: true,
      message: `Labels that differ only in spelling were read as one class: ${merges.join('; ')}${more}.`,
      place: { class: sets[0][0] },
      remedies: [asTyped(options, 'labels', 'Keep them apart')],
    });
  }
  const literal = [...(naIsClass ? ['NA'] : []), ...(options.classes ?? [])];
  return { rules: labelRules(options, literal, sets.map(([kept]) => kept).sort()), notices };
}
