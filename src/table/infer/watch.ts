import type { Column } from '../../contract/reading';
import { sum } from '../../kernels/dense';
import { tallyIn } from '../diagnostics/tally';
import { rawText, type Cell } from '../values/cells';
import { stemOf } from '../values/names';
import { hasFewValues } from './class-column';
import { isQuantityHeader, isRankHeader } from './header-words';
import { errorsRemoved } from './leaks';
import type { Profile } from './profile';
import { isInner, isOrdered } from './profile';

// Which columns the first pass takes statistics of. It costs time in every row, so a sample that rules a role out is believed.

/** Up to this many cells, watching costs too little to choose. */
const SMALL_TABLE = 2 ** 18;
const MOST_FEATURES = 32;
const MOST_OTHERS = 256;
/** A value with more rows than this, in all classes together, is a site or a shop and no sample. */
const MOST_ROWS_PER_NUMBER = 100;
/** Fewer sampled rows than this rule nothing out. */
const TELLING_ROWS = 100;

/** Whether the sampled rows that share a key mostly share their class, as replicates and restatements do. */
function mayFollowClass(keys: Cell[], label: Profile | undefined): boolean {
  const table = new Map<Cell, Map<string, number>>();
  keys.forEach((key, row) => tallyIn(table, key, rawText(label?.cells[row])));
  const repeated = [...table.values()].filter((classes) => sum([...classes.values()]) > 1);
  // A head of one class cannot tell.
  return repeated.length > 0 && !(errorsRemoved(repeated) < 0.7);
}

/** In order, or else distinct and spread evenly over about as many values as there are rows. */
function mayBeIndex({ statistics, distinct, filled, numbers }: Profile, rows: number): boolean {
  const { least, most, steps, rises, falls } = statistics;
  if (Math.max(rises, falls) > 0.65 * steps) return true;
  const central = numbers.filter((value) => Math.abs(2 * value - least - most) < (most - least) / 2).length;
  const isEven = Math.abs(central / numbers.length - 0.5) < Math.max(0.1, 2 / Math.sqrt(numbers.length));
  return isEven && distinct > 0.9 * filled && most - least > rows / 2 && most - least < 300 * rows;
}

/** Whether a skimmed column of counts could be an index, or what is left of one. */
export function mayHideIndex({ distinctSpan, name }: Profile, rows: number): boolean {
  return distinctSpan < 8 * rows && !isQuantityHeader(name) && !isRankHeader(name);
}

/** `isClassSure` where the user or a header has named the class column. */
export function watchedColumns(profiles: Profile[], columns: Column[], rows: number, isClassSure: boolean): number[] {
  const isSmall = rows * profiles.length <= SMALL_TABLE;
  const label = columns.findIndex(({ role }) => role === 'class');
  const matters = (column: Profile, { role, cause }: Column, field: number): boolean => {
    const { kind, cells, counts } = column;
    if (isSmall || cells.length < TELLING_ROWS || (role !== 'feature' && (counts.size < 2 || cause === 'mostly empty')))
      return true;
    if (cause === 'dates' || role === 'group') return false;
    const mayBeClass = !isClassSure && (label < 0 || (kind === 'number' && !isInner(field, profiles.length)));
    if (mayBeClass && (counts.size < 2 || hasFewValues(column))) return true;
    if (role === 'feature' && kind === 'number' && mayBeIndex(column, rows)) return true;
    // Samples may be numbered anew in each class.
    const isNumbering = (cause === 'id header' || cause === 'running number') && !column.isNearlyDistinct;
    if (isNumbering && rows <= MOST_ROWS_PER_NUMBER * column.distinct) return true;
    const stems = role === 'id' && kind === 'text' ? cells.map((cell) => stemOf(rawText(cell))) : [];
    return (
      mayFollowClass(cells, profiles[label]) || (new Set(stems).size > 5 && mayFollowClass(stems, profiles[label]))
    );
  };
  const fromEdge = (field: number): number => Math.min(field, profiles.length - 1 - field);
  const features: number[] = [];
  const others: number[] = [];
  for (const field of [...profiles.keys()]
    .filter((field) => !profiles[field].skimmed)
    .sort((a, b) => fromEdge(a) - fromEdge(b))) {
    const column = profiles[field];
    const isNumeric = columns[field].role === 'feature' && column.kind === 'number';
    if (field === label || (isNumeric && !column.isWhole && !isOrdered(column.numbers) && !hasFewValues(column)))
      continue;
    const [chosen, most] = isNumeric ? [features, isSmall ? MOST_OTHERS : MOST_FEATURES] : [others, MOST_OTHERS];
    if (chosen.length < most && matters(column, columns[field], field)) chosen.push(field);
  }
  return [...(label < 0 ? [] : [label]), ...features, ...others];
}
