import { PLAIN_NUMBER, WITH_COMMA, WITH_POINT } from '../../contract/cell-patterns';
import { cleanText, isFailedNumber, isMissing, type Cell } from './cells';

export type DecimalMark = '.' | ',';

const LONGEST_NUMBER = 400;

/** Takes off what people and spreadsheets put around a number, and spells the rest in ASCII. */
function bare(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[−–]/g, '-')
    .replace(/\s/g, ' ')
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2')
    .replace(/^([+-]?)[$€£¥₹₩] ?| ?[%$€£¥₹₩]$/g, '$1')
    .replace(/(?<=\d\.\d*)d(?=[+-]\d)/i, 'e');
}

function underMark(text: string, mark: DecimalMark): number {
  if (mark === ',') return WITH_COMMA.test(text) ? Number(text.replace(/[. '’]/g, '').replace(',', '.')) : NaN;
  if (PLAIN_NUMBER.test(text)) return Number(text);
  return WITH_POINT.test(text) ? Number(text.replace(/[, '’]/g, '')) : NaN;
}

/** The finite number in a cell, or NaN. `mark` decides only where both marks would fit, as in "1,234". */
export function parseNumber(cell: Cell, mark: DecimalMark = '.'): number {
  let value = NaN;
  if (typeof cell === 'number' || typeof cell === 'bigint') value = Number(cell);
  else if (typeof cell !== 'string' || cell.length > LONGEST_NUMBER) return NaN;
  else if (mark === '.' && PLAIN_NUMBER.test(cell)) value = Number(cell);
  else if (/[\d０-９]/.test(cell)) {
    const text = bare(cleanText(cell));
    value = underMark(text, mark);
    if (Number.isNaN(value)) value = underMark(text, mark === '.' ? ',' : '.');
  }
  return Number.isFinite(value) ? value : NaN;
}

export function isNumber(cell: Cell): boolean {
  return !Number.isNaN(parseNumber(cell));
}

/** Whether a cell is text that is no number, missing value or failed calculation. */
export function isWord(cell: Cell): boolean {
  if (isNumber(cell)) return false;
  const text = cleanText(cell);
  return !isMissing(text) && !isFailedNumber(text);
}

const AMOUNT = /^[-+−]?[\d., ]*\d(?: ([^\d\s]\S{0,9})|([kcmµn]?[gml]|[kM]?Hz|m?s|min|°[CF]?|ppm))$/;

/** The unit in a cell such as "3.5 kg". */
export function unitOf(cell: Cell): string | undefined {
  const match = AMOUNT.exec(cleanText(cell).slice(0, LONGEST_NUMBER).replace(/\s/g, ' '));
  return match?.[1] ?? match?.[2];
}

export function withoutUnit(cell: Cell, unit: string): Cell {
  return typeof cell === 'string' && unitOf(cell) === unit ? cleanText(cell).slice(0, -unit.length).trimEnd() : cell;
}

/** What a number's spelling shows of the decimal mark: "1.5" a point, "1,5" a comma, "1.500" and "1,500" only hint. */
export type MarkEvidence = DecimalMark | 'point?' | 'comma?';

export function markEvidence(cell: Cell): MarkEvidence | null {
  if (typeof cell !== 'string' || cell.length > LONGEST_NUMBER || !/[.,]/.test(cell)) return null;
  if (PLAIN_NUMBER.test(cell)) return /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(cell) ? 'point?' : '.';
  const text = bare(cleanText(cell));
  const [point, comma] = [underMark(text, '.'), underMark(text, ',')];
  if (Number.isNaN(point)) return Number.isNaN(comma) ? null : ',';
  if (Number.isNaN(comma)) return '.';
  return text.includes(',') ? 'comma?' : 'point?';
}
