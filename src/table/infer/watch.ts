import type { Column } from '../../contract/reading';
import { sum } from '../../kernels/dense';
import { tallyIn } from '../diagnostics/tally';
import { rawText, type Cell } from '../values/cells';
import { stemOf } from '../values/names';
import { hasFewValues } from './class-column';
import { classRank, isTelling } from './header-words';
import { errorsRemoved } from './leaks';
import { isOrdered, Profile } from './profile';

// Which columns the first pass takes statistics of. It costs time in every row, so a sample that rules a role out is believed.

/** Up to this many cells, watching costs too little to choose. */
const SMALL_TABLE = 2 ** 18;
const MOST_FEATURES = 32;
const MOST_OTHERS = 256;
/** A sample of this many rows, in which no value or stem repeats, shows an identifier for sure. */
const TELLING_ROWS = 500;

/** Whether a column's sampled values say much about the class, or the sample cannot tell. */
function mayFollowClass({ cells }: Profile, label: Profile | undefined): boolean {
  const table = new Map<Cell, Map<string, number>>();
  cells.forEach((cell, row) => tallyIn(table, cell, rawText(label?.cells[row])));
  const repeated = [...table.values()].filter((classes) => sum([...classes.values()]) > 1);
  return !(errorsRemoved(repeated) < 0.7);
}

function mayBeIndex({ statistics, distinct, filled, numbers }: Profile, rows: number): boolean {
  const { least, most, steps, rises, falls } = statistics;
  return (
    Math.max(rises, falls) > 0.6 * steps ||
    (distinct > 0.97 * filled && most - least < 300 * rows) ||
    numbers.length < 100
  );
}

function isSureIdentifier({ counts, distinct, filled, kind }: Profile): boolean {
  if (filled < TELLING_ROWS || distinct < filled) return false;
  const stems = kind === 'text' ? new Set([...counts.keys()].map(stemOf)).size : counts.size;
  return stems === counts.size || stems < 6;
}

export function watchedColumns(profiles: Profile[], columns: Column[], rows: number): number[] {
  const isSmall = rows * profiles.length <= SMALL_TABLE;
  const label = columns.findIndex(({ role }) => role === 'class');
  const [first, last] = [columns.findIndex(({ cause }) => !cause), columns.findLastIndex(({ cause }) => !cause)];
  const features: number[] = [];
  const others: number[] = [];
  profiles.forEach((column, field) => {
    if (field === label || column.skimmed) return;
    if (columns[field].role !== 'feature' || column.kind === 'text') {
      if (isSmall || !isSureIdentifier(column)) others.push(field);
      return;
    }
    if (!column.isWhole && !isOrdered(column.numbers) && !hasFewValues(column)) return;
    const mayBeClass =
      (field === first || field === last) &&
      (label < 0 || classRank(columns[label].name) < 3) &&
      !column.isNearlyDistinct;
    if (
      isSmall ||
      label < 0 ||
      mayBeClass ||
      isTelling(column.name) ||
      mayBeIndex(column, rows) ||
      mayFollowClass(column, profiles[label])
    )
      features.push(field);
  });
  const fromEdge = (field: number): number => Math.min(field, profiles.length - 1 - field);
  const outermost = (fields: number[], most: number): number[] =>
    fields.sort((a, b) => fromEdge(a) - fromEdge(b)).slice(0, most);
  return [
    ...(label < 0 ? [] : [label]),
    ...outermost(features, isSmall ? MOST_OTHERS : MOST_FEATURES),
    ...outermost(others, MOST_OTHERS),
  ];
}
