import { sum } from '../../kernels/dense';
import type { ColumnStatistics } from '../diagnostics/column-statistics';
import { tally } from '../diagnostics/tally';

/** A column "all but determines" the class once it removes this share of the errors of guessing the largest class. */
const NEARLY_ALL = 0.93;
const LEAST_ROWS = 20;

function classTable({ values }: ColumnStatistics): Map<string, number>[] {
  return [...values.values()].flatMap(({ classes }) => (classes ? [classes] : []));
}

/** Goodman and Kruskal's lambda, from the class counts of each value. NaN where there is one class. */
export function errorsRemoved(table: Map<string, number>[]): number {
  const totals = new Map<string, number>();
  for (const classes of table) for (const [label, count] of classes) tally(totals, label, count);
  const errors = (classes: Map<string, number>): number => sum([...classes.values()]) - Math.max(...classes.values());
  return 1 - sum(table.map(errors)) / errors(totals);
}

/** Whether each class has one value of the column, and not all the same. */
export function restatesClass(statistics: ColumnStatistics): boolean {
  const table = classTable(statistics);
  const labels = table.flatMap((classes) => [...classes.keys()]);
  return (
    table.length > 1 &&
    statistics.level === 0 &&
    new Set(labels).size === labels.length &&
    statistics.rows >= 3 * labels.length
  );
}

/** Whether a column has hardly more values than there are classes, and they nearly give the class away. */
export function nearlyDeterminesClass(statistics: ColumnStatistics): boolean {
  const table = classTable(statistics);
  const classes = new Set(table.flatMap((each) => [...each.keys()])).size;
  if (statistics.rows < Math.max(LEAST_ROWS, 5 * table.length) || table.length > 5 * classes) return false;
  // The fit itself leaves out an exact restatement, and says so.
  return errorsRemoved(table) >= NEARLY_ALL && !restatesClass(statistics);
}
