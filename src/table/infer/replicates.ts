import type { Notice } from '../../contract/notice';
import type { Column, DetectedSchema } from '../../contract/reading';
import { sum } from '../../kernels/dense';
import type { ColumnStatistics } from '../diagnostics/column-statistics';
import type { ReadStatistics } from '../diagnostics/statistics';
import { tally } from '../diagnostics/tally';
import { isNoLabel } from '../values/cells';
import { isQuantityHeader } from './header-words';
import { evenness } from './identifiers';

/** The intraclass correlation from which rows count as much more alike than their class's. */
const ALIKE = 0.3;
/** A measurement that is in order says less than a name does, so its rows must be nearly the same. */
const NEARLY_SAME = 0.8;
/** How many standard errors the likeness must lie beyond chance. */
const BEYOND_CHANCE = 3;

/** The rows of one class that share a value. */
interface Group {
  value: string;
  label: string;
  count: number;
  sums?: Float64Array;
}

function groupsOf({ values }: ColumnStatistics): Group[] {
  return [...values].flatMap(([value, { classes, sums }]) =>
    isNoLabel(value)
      ? []
      : [...(classes ?? [])].map(([label, count]) => ({ value, label, count, sums: sums?.get(label) })),
  );
}

function splitBy(groups: Group[], key: 'value' | 'label'): Group[][] {
  const parts = new Map<string, Group[]>();
  for (const group of groups) (parts.get(group[key]) ?? parts.set(group[key], []).get(group[key])!).push(group);
  return [...parts.values()];
}

const rowsIn = (groups: Group[]): number => sum(groups.map(({ count }) => count));

/**
 * One feature's analysis of variance of groups within classes: the intraclass correlation, and log F in standard errors.
 * What a value does in every class alike is taken out first: that is the effect of a dose or a level, not of a sample.
 */
function likeness(classes: Group[][], probe: number, byClass: boolean): { correlation: number; z: number } | null {
  let [between, within, rows, groups, classCount] = [0, 0, 0, 0, 0];
  const [valueRows, valueSums] = [new Map<string, number>(), new Map<string, number>()];
  const at = 3 * probe;
  for (const members of classes) {
    const parts = members.filter(({ sums }) => sums![at] > 0);
    const size = sum(parts.map(({ sums }) => sums![at]));
    const mean = sum(parts.map(({ sums }) => sums![at + 1])) / size;
    for (const { value, sums } of parts) {
      const [count, total, squares] = [sums![at], sums![at + 1], sums![at + 2]];
      between += count * (total / count - mean) ** 2;
      within += Math.max(0, squares - total ** 2 / count);
      if (!byClass) continue;
      tally(valueRows, value, count);
      tally(valueSums, value, total - count * mean);
    }
    rows += size;
    groups += parts.length;
    classCount += Number(size > 0);
  }
  for (const [value, total] of valueSums) between -= total ** 2 / valueRows.get(value)!;
  const [dfBetween, dfWithin] = [groups - classCount - Math.max(0, valueSums.size - 1), rows - groups];
  const ratio = between / dfBetween / (within / dfWithin);
  if (!(ratio >= 0 && dfBetween > 0)) return null;
  const correlation = 1 - rows / groups / (ratio + rows / groups - 1);
  const z = Math.log(ratio) / Math.sqrt(2 / dfBetween + 2 / dfWithin);
  // Groups that agree far better than chance do so by design, as in the days on which each was measured.
  return z < -2 * BEYOND_CHANCE ? null : { correlation, z };
}

/** Whether the rows of each group are at least so much alike, and beyond chance. */
function areAlike(groups: Group[], least: number, byClass: boolean): boolean {
  // A class that is one group could not be validated, and a few large groups are more likely sites or kinds.
  const classes = splitBy(groups, 'label');
  if (groups.length < 3 * classes.length || 2 * classes.filter(({ length }) => length < 2).length >= classes.length)
    return false;
  const features = Array.from({ length: groups[0].sums!.length / 3 }, (_, probe) =>
    likeness(classes, probe, byClass),
  ).filter((each) => each !== null);
  const mean = (numbers: number[]): number => sum(numbers) / numbers.length;
  // Features are seldom independent, so many of them count as no more than four.
  const z = mean(features.map((each) => Math.min(each.z, 20))) * Math.sqrt(Math.min(features.length, 4));
  return z >= BEYOND_CHANCE && mean(features.map(({ correlation }) => correlation)) >= least;
}

/** How alike a column's rows must be to be taken for replicates. A count can lie within the classes too. */
function likenessNeeded(column: Column, statistics: ColumnStatistics, groups: Group[], byClass: boolean): number {
  const { rises, falls, fractions, least, most, values } = statistics;
  if (column.cause === 'id header') return byClass ? ALIKE : 0;
  const areEven = groups.length >= 8 && evenness(groups.map(({ count }) => count)) >= 0.75;
  // A site or a batch is in every class too, so a shared name must have the look of a design.
  if (column.role !== 'feature') return !byClass || areEven ? ALIKE : NEARLY_SAME;
  if (fractions > 0 || isQuantityHeader(column.name)) return Infinity;
  // Numbers that restart count from the start; doses do not.
  if (byClass && (least > 1 || most - least >= 1.5 * values.size * 2 ** statistics.level)) return Infinity;
  if (areEven) return ALIKE;
  return rises + falls < 1.2 * groups.length ? NEARLY_SAME : Infinity;
}

/** How many groups of replicates a column's values make, and whether they are used anew in each class; null for none. */
function replicatesIn(column: Column, statistics: ColumnStatistics): { groups: number; byClass: boolean } | null {
  const all = groupsOf(statistics);
  const nested = splitBy(all, 'value')
    .filter(({ length }) => length === 1)
    .flat();
  const byClass = rowsIn(nested) < 0.95 * rowsIn(all);
  const groups = (byClass ? all : nested).filter(({ sums }) => sums);
  if (rowsIn(groups) < 0.95 * rowsIn(all) || rowsIn(groups.filter(({ count }) => count > 1)) <= rowsIn(all) / 3)
    return null;
  const least = likenessNeeded(column, statistics, groups, byClass);
  return least < Infinity && areAlike(groups, least, byClass)
    ? { groups: groups.length * 2 ** statistics.level, byClass }
    : null;
}

/** Of the `open` columns and the stems of the rows' names, the one with the largest groups of replicates. */
export function findReplicates(open: Column[], { columns, stems }: ReadStatistics): DetectedSchema['replicates'] {
  const found = open.flatMap((column) =>
    [columns, stems].flatMap((taken) => {
      const statistics = taken.get(column.name);
      const byStem = taken === stems;
      // A stem is a name like any other, whatever its header says of the whole.
      const replicates = statistics && replicatesIn(byStem ? { ...column, cause: 'text' } : column, statistics);
      return replicates ? [{ column: column.name, byStem, ...replicates }] : [];
    }),
  );
  // Names that repeat are the samples already, and their stems could only be batches.
  const [best] = found.sort(
    (a, b) => Number(a.byClass) - Number(b.byClass) || Number(a.byStem) - Number(b.byStem) || a.groups - b.groups,
  );
  return best && { column: best.column, byStem: best.byStem, ...(best.byClass && { byClass: true }) };
}

export function replicateNotice({ column, byStem, byClass }: NonNullable<DetectedSchema['replicates']>): Notice {
  return {
    level: 'info',
    assumed: true,
    message: `Rows ${byClass ? 'of a class ' : ''}that share ${byStem ? 'the stem of ' : ''}their "${column}" are much alike, so they were taken for replicates of one sample and are held out together.`,
    place: { column },
    remedies: [{ title: 'Validate by row', options: { byRow: true } }],
  };
}
