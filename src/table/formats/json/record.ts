import type { Cell } from '../../values/cells';

const DEEPEST = 8;
/** Python writes these for missing and infinite numbers. Strings are matched so as to be passed over. */
const NOT_JSON = /"[^"\\]*(?:\\.[^"\\]*)*"?|(NaN|-?Infinity)/g;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    return JSON.parse(text.replace(NOT_JSON, (match, word?: string) => (word ? `"${word}"` : match)));
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Visits a record's cells. Nested values are named as in "size.width" and "pixels[3]". */
export function eachCell(record: object, visit: (key: string, cell: Cell) => void, prefix = '', depth = 0): void {
  const isList = Array.isArray(record);
  for (const key of Object.keys(record)) {
    const value = (record as Record<string, unknown>)[key];
    const name = isList ? `${prefix}[${key}]` : depth === 0 ? key : `${prefix}.${key}`;
    if (typeof value !== 'object' || value === null) visit(name, value as Cell);
    else if (depth < DEEPEST) eachCell(value, visit, name, depth + 1);
  }
}

/** The record on a line, or null. A trailing comma is allowed. */
export function recordOnLine(line: string): object | null {
  try {
    const value = parseJson(line.endsWith(',') ? line.slice(0, -1) : line);
    return typeof value === 'object' ? value : null;
  } catch {
    return null;
  }
}
