import { counted } from '../contract/phrases';
import type { Performance, Validation } from '../contract/statistics';
import { formatPercent } from './numbers';

export const NEEDS_ROWS = 'The input is a table of class summaries, and this needs rows.';

/** "leave-one-out", "10-fold", "leave-one-group-out". */
export function schemeName({ method, folds, group }: Validation): string {
  if (method === 'kfold') return `${folds}-fold`;
  return group ? 'leave-one-group-out' : 'leave-one-out';
}

/** "10-fold validation by "oil" (60 groups)" */
export function validationName(validation: Validation): string {
  const { group } = validation;
  const grouping = group ? ` by "${group.column}" (${counted(group.count, 'group')})` : '';
  return `${schemeName(validation)} validation${grouping}`;
}

/** "98.0% (3 errors in 150 rows; 95% interval 94.3% to 99.3%)" */
export function accuracyPhrase({ accuracy, errors, rows, interval }: Performance): string {
  const range = interval.map(formatPercent).join(' to ');
  return `${formatPercent(accuracy)} (${counted(errors, 'error')} in ${counted(rows, 'row')}; 95% interval ${range})`;
}

export function capitalized(phrase: string): string {
  return phrase[0].toUpperCase() + phrase.slice(1);
}
