import { Refusal } from '../../contract/notice';
import { tally } from '../diagnostics/tally';
import type { FilePreview } from '../formats/preview';
import { cleanText, isMissing, type Cell } from '../values/cells';
import { unitOf } from '../values/numbers';
import type { Profile } from './profile';

const SIGN = /^[-+−(]?([$€£¥₹₩])|([%％$€£¥₹₩])\)?$/;
const JUDGED_CELLS = 25;

/** Whether a cell begins and ends as a plain number does. */
function isBare(cell: Cell): boolean {
  if (typeof cell !== 'string') return typeof cell === 'number';
  const [first, last] = [cell[0], cell[cell.length - 1]];
  return first >= '+' && first <= '9' && last >= '0' && last <= '9' && cell[1] !== '$';
}

function signOf(cell: Cell): string | undefined {
  const match = typeof cell === 'string' ? SIGN.exec(cell) : null;
  return (match?.[1] ?? match?.[2])?.replace('％', '%');
}

/** What a column's numbers are in, where most of its cells or a row of units say so. */
export function statedUnit({ unit, unitAbove, cells }: Profile): string | undefined {
  if (unit !== undefined) return unit;
  if (isBare(cells[0]) && isBare(cells.at(-1))) return unitAbove;
  const units = new Map<string | undefined, number>();
  for (const cell of cells.slice(0, JUDGED_CELLS)) {
    if (isBare(cell)) tally(units, undefined);
    else if (!isMissing(cleanText(cell))) tally(units, signOf(cell) ?? unitOf(cell));
  }
  return [...units].sort((a, b) => b[1] - a[1])[0]?.[0] ?? unitAbove;
}

/** Bare numbers are taken to be in the unit of the others, but 0.125 beside 12.5% is a fraction. */
function unitAgainst(column: Profile, other: string | undefined): string | undefined {
  const areFractions =
    other === '%' && column.numbers.length > 0 && column.numbers.every((value) => Math.abs(value) <= 1);
  return statedUnit(column) ?? (areFractions ? 'fractions of 1' : undefined);
}

/** Refuses a file's column whose unit is not the `expected` one, which is that of `where`. */
export function checkUnit(
  { input, source }: FilePreview,
  column: Profile,
  expected: string | undefined,
  where: string,
): void {
  const unit = expected === undefined ? undefined : unitAgainst(column, expected);
  if (unit === undefined || unit.normalize('NFKC') === expected?.normalize('NFKC')) return;
  throw new Refusal(
    `Column "${column.name}" is in ${unit} in ${input.name}, but in ${expected} in ${where}. Convert one of them.`,
    {
      place: { file: source, column: column.name },
    },
  );
}

/** Refuses stacked files that differ in a column's unit. `columns` has that column's profile in each file. */
export function checkSameUnit(previews: FilePreview[], columns: Profile[]): void {
  const first = columns.findIndex((column) => statedUnit(column) !== undefined);
  if (first >= 0)
    previews.forEach((preview, file) =>
      checkUnit(preview, columns[file], statedUnit(columns[first]), previews[first].input.name),
    );
}
