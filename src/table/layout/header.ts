import type { RawRow } from '../formats/preview';
import { cleanText, isBlank, type Cell } from '../values/cells';
import { isWord, unitOf, withoutUnit } from '../values/numbers';
import { Body } from './body';

/** Where a table starts among a file's first rows. */
export interface Heading {
  /** One name for each column, unless the header does not fit the rows. */
  header: string[] | null;
  /** The index of the header's row, or else of the first data row. */
  top: number;
  firstData: number;
  /** What a row of units says under each name. */
  units?: string[];
}

const MOST_UNITS = 200;
const UNIT = /^(?:[([].*[)\]]|[^\s]{0,3}|.*[/%°²³].*|:?-+:?|units?|years?|days?|count|text|string|float|numeric)$/i;

const SURE_UNIT =
  /^(?:[([].+[)\]]|\S*[%°²³‰]\S*|\S{1,6}\/\S{1,8}|[kcmnµμu]?(?:m[23]?|g|l|s|mol|pa|hz|v)|mmhg|deg ?[cf]?|pp[mbt]|bpm|rpm|min|sec|k?cal|psi|ntu|lbs?|ft|usd|eur)$/i;

/** Whether most of a row's cells are plainly units, or fit a looser pattern. */
function mostly(row: Cell[], unit: RegExp): boolean {
  const texts = row.map(cleanText).filter((text) => text !== '');
  return 2 * texts.filter((text) => unit.test(text) || (text.length > 1 && SURE_UNIT.test(text))).length > texts.length;
}

function distinctNames(row: Cell[]): number {
  return new Set(row.map(cleanText).filter((text) => text !== '')).size;
}

/** R leaves out the name of its column of row names, which are words or distinct whole numbers. */
function hasRowNames(rows: Cell[][]): boolean {
  const leads = rows.map((row) => cleanText(row[0]));
  return leads.every(isWord) || (new Set(leads).size === leads.length && leads.every((lead) => /^\d+$/.test(lead)));
}

/** Lets a row of group names fill in the names below it that are blank or repeated. */
function withGroups(names: string[], groups: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  let group = '';
  return names.map((name, field) => {
    group = groups[field] || group;
    if (name === '') return field === 0 && groups.filter(Boolean).length < 2 ? '' : (groups[field] ?? '');
    return counts.get(name)! > 1 && group !== '' ? `${group} ${name}` : name;
  });
}

/** Of the rows above the data, the one that names the columns: not a title, group names or units. */
function namesRow(rows: Cell[][], candidates: number[], width: number): number {
  let [best, most] = [-1, 0];
  for (const index of candidates) {
    const row = rows[index];
    const filled = row.filter((cell) => !isBlank(cell)).length;
    const isOneShort = row.length === width - 1 && index === candidates.at(-1);
    if (2 * (filled + Number(isBlank(row[0]))) <= width && !isOneShort) continue;
    const count = Math.min(width, distinctNames(row));
    const isUnits = best >= 0 && index === best + 1 && mostly(row, count > most ? /^-$/ : UNIT);
    if (count >= most && !isUnits) [best, most] = [index, count];
  }
  return best;
}

/** The rows without the units that the last one has in its cells. */
function withoutUnits(rows: Cell[][]): Cell[][] {
  const units = rows[rows.length - 1].slice(0, MOST_UNITS).map(unitOf);
  if (!units.some(Boolean)) return rows;
  return rows.map((row) => row.map((cell, field) => (units[field] ? withoutUnit(cell, units[field]) : cell)));
}

/** Tells titles, header and units from data. `rows` has no blank row, and `forced` is the user's word on the header. */
export function findHeading(raw: readonly RawRow[], width: number, forced: boolean | undefined): Heading {
  const rows = withoutUnits(raw.map((row) => row.cells));
  const body = new Body(rows, width);
  const headed = (top: number, firstData: number): Heading => {
    let header = rows[top].map(cleanText);
    if (header.length === width - 1) header = hasRowNames(rows.slice(firstData)) ? ['', ...header] : [...header, ''];
    if (top > 0 && raw[top - 1].line === raw[top].line - 1 && rows[top - 1].length >= width / 2) {
      header = withGroups(header, rows[top - 1].map(cleanText));
    }
    while (header.length > width && header.at(-1) === '') header.pop();
    const units = rows.slice(top + 1, firstData).find((row) => row.length === width && mostly(row, /^-$/));
    return {
      header,
      top,
      firstData,
      units: units?.map((cell) => cleanText(cell).replace(/^[([](.*)[)\]]$|^-$/, '$1')),
    };
  };
  if (body.numeric.length === 0) {
    const top = Math.max(
      0,
      rows.findIndex((row) => row.length >= width - 1 && distinctNames(row) > width / 2),
    );
    return forced === false ? { header: null, top, firstData: top } : headed(top, top + 1);
  }

  // The first row that is surely data. Only rows above it can be anything else.
  const anchor = Math.max(
    0,
    rows.findIndex((row) => row.length >= width && body.isSolid(row)),
  );
  const above = [...rows.keys()].slice(0, anchor);
  const wordy = above.filter(
    (index) => body.isWordy(rows[index]) || (rows[index].length === width - 1 && rows[index].every(isWord)),
  );
  const names = namesRow(rows, wordy, width);
  if (names >= 0) {
    // Below the names, only units are passed over. Anything else is a row, if a bad one.
    let firstData = names + 1;
    while (firstData < anchor && body.isUnits(rows[firstData])) firstData++;
    const wasTitle = firstData === anchor && rows[names].length < width - 1 && body.isNumericHeader(rows[anchor]);
    if (wasTitle) return headed(anchor, anchor + 1);
    return forced === false ? { header: null, top: firstData, firstData } : headed(names, firstData);
  }
  const isTitle = (row: Cell[]): boolean =>
    isWord(row[0]) && row.filter((cell) => !isBlank(cell)).length <= Math.min(2, width - 1);
  const top = above.findLastIndex((index) => wordy.includes(index) || isTitle(rows[index])) + 1;
  const isHeader = forced ?? (rows.length > top + 1 && body.isNumericHeader(rows[top]));
  return isHeader ? headed(top, top + 1) : { header: null, top, firstData: top };
}
