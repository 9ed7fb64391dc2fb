import { sum } from '../../kernels/dense';
import type { Cell } from '../values/cells';
import { parseNumber } from '../values/numbers';

// Summary rows whose word is not known, such as "Yhteensä", show themselves by their arithmetic.

const MOST_FOOT_ROWS = 8;
const LEAST_DATA_ROWS = 4;
const MOST_COLUMNS = 12;
/** A row of data may meet every column's mean or total by chance, but less often than this. */
const BY_CHANCE = 1e-4;

function describe(values: number[]): { mean: number; deviation: number; statistics: number[] } {
  const count = values.length;
  const total = sum(values);
  const mean = total / count;
  const squares = sum(values.map((value) => (value - mean) ** 2));
  const deviation = Math.sqrt(squares / (count - 1));
  const sorted = Float64Array.from(values).sort();
  const median = (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
  const spreads = [deviation, deviation ** 2, deviation / Math.sqrt(count), Math.sqrt(squares / count)];
  return { mean, deviation, statistics: [total, mean, median, sorted[0], sorted[count - 1], count, ...spreads] };
}

/** Half a unit in the last place that a number shows. */
function roundingOf(value: number): number {
  return 0.501 * 10 ** -(String(Number(value.toPrecision(9))).split('.')[1]?.length ?? 0) + 1e-8 * Math.abs(value);
}

/** Whether each row from `cut` on is one statistic of the rows above, and one of them is their total or mean. */
function areSummaries(columns: number[][], cut: number): boolean {
  const rows = columns[0].length - cut;
  // By row and statistic, the chance that data would agree so well; Infinity once it disagrees.
  const chances: number[][] = Array.from({ length: rows }, () => []);
  for (const column of columns) {
    const above = column.slice(0, cut).filter((value) => !Number.isNaN(value));
    if (above.length < LEAST_DATA_ROWS) continue;
    const { mean, deviation, statistics } = describe(above);
    for (const [row, own] of chances.entries()) {
      const value = column[cut + row];
      if (Number.isNaN(value) || deviation === 0) continue;
      const density = Math.exp(-Math.min(10, ((value - mean) / deviation) ** 2 / 2)) / (2.5 * deviation);
      const chance = Math.min(1, 2 * roundingOf(value) * density);
      statistics.forEach((statistic, at) => {
        own[at] = Math.abs(value - statistic) <= roundingOf(value) ? (own[at] ?? 1) * chance : Infinity;
      });
      if (!own.some(Number.isFinite)) return false;
    }
  }
  return (
    chances.every(({ length }) => length > 0) && chances.some(([total, mean]) => Math.min(total, mean) < BY_CHANCE)
  );
}

/** The words that head the summary rows at the foot of a whole table, each with its field. */
export function footWords(rows: Cell[][]): [number, string][] {
  const words: [number, string][] = [];
  let columns: number[][] | undefined;
  for (let cut = rows.length - 1; cut >= Math.max(LEAST_DATA_ROWS, rows.length - MOST_FOOT_ROWS); cut--) {
    const field = rows[cut].findIndex(
      (cell, at) =>
        typeof cell === 'string' && /\p{L}\D*$/u.test(cell) && rows.findIndex((row) => row[at] === cell) === cut,
    );
    if (field < 0) break;
    words.push([field, rows[cut][field] as string]);
    columns ??= [...rows[cut].keys()]
      .filter((at) => !Number.isNaN(numberIn(rows[cut][at])))
      .slice(0, MOST_COLUMNS)
      .map((at) => rows.map((row) => numberIn(row[at])));
    if (columns.length > 1 && areSummaries(columns, cut)) return words;
  }
  return [];
}

/** The decimal mark is not settled yet. A wrong guess only makes the arithmetic fail. */
function numberIn(cell: Cell): number {
  return parseNumber(cell, typeof cell === 'string' && /,\d+$/.test(cell) ? ',' : '.');
}
