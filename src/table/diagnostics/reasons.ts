import type { Column, DropCause, ReadingCause } from '../../contract/reading';

// The only place where the codes for unused columns and dropped rows become words.

const COLUMN_REASONS: Record<ReadingCause, string> = {
  'id header': 'an identifier, by its header',
  'distinct text': 'an identifier: nearly every row has its own text',
  'running number': 'a running number',
  'row numbers': 'row numbers',
  'long numbers': 'an identifier: long, distinct whole numbers',
  'ordered numbers': 'an identifier: whole numbers in order, with no ties',
  fold: 'a fold, a split or a counter',
  'restates class': 'restates the class',
  'by choice': 'left out by choice',
  annotation: 'a description of the samples',
  empty: 'empty',
  'mostly empty': 'mostly empty',
  dates: 'dates',
  text: 'text',
  'free text': 'free text',
  'constant text': 'the same text in every row',
  mixed: 'a mix of numbers and text',
};

export function explainColumn(cause: ReadingCause): Pick<Column, 'cause' | 'reason'> {
  return { cause, reason: COLUMN_REASONS[cause] };
}

const DROP_REASONS: Record<DropCause, string> = {
  missing: 'a missing value',
  'not a number': 'not a number',
  'unseen category': 'an unseen category',
  'field count': 'the wrong number of fields',
  'unclosed quote': 'an unclosed quote',
  'invalid record': 'not a JSON record',
  'excluded class': 'a class that is not analyzed',
  totals: 'a summary row',
  other: 'other missing values and bad cells',
};

/** Why a row is dropped, as a phrase. `column` is given where the cause lies in one cell. */
export function dropReason(cause: DropCause, column?: string): string {
  return column === undefined ? DROP_REASONS[cause] : `${DROP_REASONS[cause]} in "${column}"`;
}
