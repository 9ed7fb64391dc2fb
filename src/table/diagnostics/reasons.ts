import type { FaultKind } from './statistics';

export const EXCLUDED_CLASS = 'a class that is not analyzed';
export const TOTALS_ROW = 'a row of totals';

/** Why a row is dropped, as a phrase. */
export function dropReason(kind: FaultKind, column: string): string {
  switch (kind) {
    case 'gap':
      return `no value in "${column}"`;
    case 'number':
      return `not a number in "${column}"`;
    case 'category':
      return `an unseen category in "${column}"`;
    case 'width':
      return 'the wrong number of fields';
    case 'record':
      return 'not a JSON record';
    default:
      return 'an unclosed quote';
  }
}
