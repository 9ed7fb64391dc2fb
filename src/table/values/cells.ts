import { NO_LABEL, NO_NUMBER } from '../../contract/cell-patterns';

/** What any format can hold in a cell. */
export type Cell = string | number | bigint | boolean | Date | null | undefined;

/** Spaces, the NULs of fixed-width exports, and invisible marks. */
const PADDING = /^[\s\0\u200b]+|(?<![\s\0\u200b])[\s\0\u200b]+$/g;
// eslint-disable-next-line no-control-regex -- a terminal's colour codes start with ESC
const COLOUR_CODE = /\x1b\[[\d;]*m/g;
const SINGLE_QUOTED = /^'([^']*)'$/;
const PRINTABLE_WORD = /^[(-~]*$/;

/** A cell exactly as typed. */
export function rawText(cell: Cell): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  return Number.isNaN(cell.getTime()) ? '' : cell.toISOString().replace('T00:00:00.000Z', '');
}

/** A cell as a name: no padding or single quotes around it, and each accent in one Unicode form. */
export function cleanText(cell: Cell): string {
  const text = rawText(cell);
  if (PRINTABLE_WORD.test(text)) return text;
  return text.replace(COLOUR_CODE, '').replace(PADDING, '').replace(SINGLE_QUOTED, '$1').normalize('NFC');
}

/** A cell as the name of a class or a group, in which a no-break space, as pasted from a page, is a space. */
export function labelText(cell: Cell): string {
  return cleanText(cell).replaceAll('\u00a0', ' ');
}

const FAILED_NUMBER = /^(?:#[a-z/0]+[!?]|#{2,}|err:\d+|[+\-−]?(?:inf|infinity|∞))$/i;

/** Whether a clean text marks a missing value even where words are expected. "None" and "-" can be classes. */
export function isNoLabel(text: string): boolean {
  return NO_LABEL.test(text);
}

/** Whether a clean text marks a missing value where a number is expected. */
export function isMissing(text: string): boolean {
  return NO_LABEL.test(text) || NO_NUMBER.test(text);
}

/** Whether a clean text is what a failed calculation leaves, such as #DIV/0! or inf. */
export function isFailedNumber(text: string): boolean {
  return FAILED_NUMBER.test(text);
}

export function isBlank(cell: Cell): boolean {
  return typeof cell !== 'number' && cleanText(cell) === '';
}
