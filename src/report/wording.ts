import { counted, grouped } from '../contract/phrases';
import type { Performance, Validation } from '../contract/statistics';

export const NEEDS_ROWS = 'The input is a table of class summaries, and this needs rows.';

/** "leave-one-out", "10-fold", "contiguous 10-fold", "leave-one-group-out". */
export function schemeName({ method, folds, group }: Validation): string {
  if (method === 'kfold') return `${folds}-fold`;
  if (method === 'blocks') return `contiguous ${folds}-fold`;
  return group ? 'leave-one-group-out' : 'leave-one-out';
}

/** "10-fold validation by "oil" (60 groups)" */
export function validationName(validation: Validation): string {
  const { group } = validation;
  const grouping = group ? ` by "${group.column}" (${counted(group.count, 'group')})` : '';
  return `${schemeName(validation)} validation${grouping}`;
}

/** "3 errors in 150 rows" */
export function errorsPhrase({ errors, rows }: Performance): string {
  return `${counted(errors, 'error')} in ${counted(rows, 'row')}`;
}

/** "10 repeats, whose errors ran from 9 to 14"; null without repeats. */
export function repeatsPhrase({ repeats }: Validation): string | null {
  if (!repeats) return null;
  const [least, most] = [Math.min(...repeats), Math.max(...repeats)];
  const spread =
    least < most ? `whose errors ran from ${grouped(least)} to ${grouped(most)}` : 'all with as many errors';
  return `${counted(repeats.length, 'repeat')}, ${spread}`;
}

/** "a, b and c" */
export function joined(phrases: string[]): string {
  return [phrases.slice(0, -1).join(', '), phrases.at(-1)].filter(Boolean).join(' and ');
}

export function capitalized(phrase: string): string {
  return phrase[0].toUpperCase() + phrase.slice(1);
}
