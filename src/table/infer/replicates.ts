import type { Notice } from '../../contract/notice';
import type { Column, DetectedSchema } from '../../contract/reading';
import { sum } from '../../kernels/dense';
import type { ColumnStatistics, ValueRows } from '../diagnostics/column-statistics';
import type { ReadStatistics } from '../diagnostics/statistics';
import { isNoLabel } from '../values/cells';
import { isQuantityHeader } from './header-words';
import { evenness } from './identifiers';

/** The intraclass correlation from which rows count as much more alike than their class's. */
const ALIKE = 0.3;
/** A measurement that is in order says less than a name does, so its rows must be nearly the same. */
const NEARLY_SAME = 0.8;
/** How many standard errors the likeness must lie beyond chance. */
const BEYOND_CHANCE = 3;

/** One feature's analysis of variance of groups within classes: the intraclass correlation, and log F in standard errors. */
function likeness(classes: Float64Array[][], probe: number): { correlation: number; z: number } | null {
  let [between, within, rows, groups, classCount] = [0, 0, 0, 0, 0];
  for (const members of classes) {
    const parts = members.map((sums) => sums.subarray(3 * probe, 3 * probe + 3)).filter(([count]) => count > 0);
    const size = sum(parts.map(([count]) => count));
    const mean = sum(parts.map(([, total]) => total)) / size;
    for (const [count, total, squares] of parts) {
      between += count * (total / count - mean) ** 2;
      within += Math.max(0, squares - total ** 2 / count);
    }
    rows += size;
    groups += parts.length;
    classCount += Number(size > 0);
  }
  const [dfBetween, dfWithin] = [groups - classCount, rows - groups];
  const ratio = between / dfBetween / (within / dfWithin);
  if (Number.isNaN(ratio)) return null;
  const correlation = 1 - rows / groups / (ratio + rows / groups - 1);
  return { correlation, z: Math.log(ratio) / Math.sqrt(2 / dfBetween + 2 / dfWithin) };
}

/** Whether a column's values lie within the classes, and the rows of each are at least so much alike. */
function marksReplicates({ values }: ColumnStatistics, least: number): boolean {
  const labelled = [...values].filter(([text, { classes }]) => classes && !isNoLabel(text)).map(([, rows]) => rows);
  const nested = labelled.filter(({ classes, sums }) => classes!.size === 1 && sums);
  const rowsIn = (groups: ValueRows[]): number => sum(groups.map(({ count }) => count));
  if (
    rowsIn(nested) < 0.95 * rowsIn(labelled) ||
    rowsIn(nested.filter(({ count }) => count > 1)) <= rowsIn(labelled) / 3
  )
    return false;
  const byClass = new Map<string, Float64Array[]>();
  for (const { classes, sums } of nested) {
    const [label] = classes!.keys();
    if (!byClass.has(label)) byClass.set(label, []);
    byClass.get(label)!.push(sums!);
  }
  // A class that is one group could not be validated, and a few large groups are more likely sites or kinds.
  const classes = [...byClass.values()];
  if (nested.length < 3 * classes.length || 2 * classes.filter(({ length }) => length < 2).length >= classes.length)
    return false;
  const features = Array.from({ length: classes[0][0].length / 3 }, (_, probe) => likeness(classes, probe)).filter(
    (each) => each !== null,
  );
  const mean = (numbers: number[]): number => sum(numbers) / numbers.length;
  // Features are seldom independent, so many of them count as no more than four.
  const z = mean(features.map((each) => Math.min(each.z, 20))) * Math.sqrt(Math.min(features.length, 4));
  return z >= BEYOND_CHANCE && mean(features.map(({ correlation }) => correlation)) >= least;
}

/** How alike a column's rows must be to be taken for replicates. A count can lie within the classes too. */
function likenessNeeded(column: Column, { values, rises, falls, fractions }: ColumnStatistics): number {
  if (column.cause === 'id header') return 0;
  if (column.role !== 'feature') return ALIKE;
  if (fractions > 0 || isQuantityHeader(column.name)) return Infinity;
  if (values.size >= 8 && evenness([...values.values()].map(({ count }) => count)) >= 0.75) return ALIKE;
  return rises + falls < 1.2 * values.size ? NEARLY_SAME : Infinity;
}

/** Of the `open` columns and the stems of the rows' names, the one with the largest groups of replicates. */
export function findReplicates(open: Column[], { columns, stems }: ReadStatistics): DetectedSchema['replicates'] {
  const found = open.flatMap((column) =>
    [columns, stems].flatMap((taken) => {
      const statistics = taken.get(column.name);
      const byStem = taken === stems;
      if (!statistics || !marksReplicates(statistics, byStem ? ALIKE : likenessNeeded(column, statistics))) return [];
      return [{ column: column.name, byStem, groups: statistics.values.size * 2 ** statistics.level }];
    }),
  );
  // Names that repeat are the samples already, and their stems could only be batches.
  const [best] = found.sort((a, b) => Number(a.byStem) - Number(b.byStem) || a.groups - b.groups);
  return best && { column: best.column, byStem: best.byStem };
}

export function replicateNotice({ column, byStem }: NonNullable<DetectedSchema['replicates']>): Notice {
  return {
    level: 'info',
    assumed: true,
    message: `Rows that share ${byStem ? 'the stem of ' : ''}their "${column}" are much alike, so they were taken for replicates of one sample and are held out together.`,
    place: { column },
    remedies: [{ title: 'Validate by row', options: { byRow: true } }],
  };
}
