import { addScaled, type Dense } from '../kernels/dense';

/** What the fits of row-wise transforms learn from: a few figures for each column, over the values that are there. */
export interface ColumnSummary {
  counts: Float64Array;
  sums: Float64Array;
  least: Float64Array;
  leastPositive: Float64Array;
}

/** What every fitted transform has. It is plain data. */
export interface BaseTransform {
  /** The columns that it acts on. */
  columns: number[];
}

/** How one kind of transform is applied. Missing values are NaN. */
export interface TransformKind<Fitted extends BaseTransform> {
  /** It may overwrite `rows`. A row-wise transform keeps each column in its place. */
  apply(transform: Fitted, rows: Dense): Dense;
  /** The transform of only some of its columns, by their places in `columns`. Absent where it mixes its columns. */
  restrict?(transform: Fitted, places: number[]): Fitted;
}

export function emptySummary(width: number): ColumnSummary {
  const filled = (value: number): Float64Array => new Float64Array(width).fill(value);
  return { counts: filled(0), sums: filled(0), least: filled(Infinity), leastPositive: filled(Infinity) };
}

export function summarizeColumns({ rows, columns, data }: Dense): ColumnSummary {
  const summary = emptySummary(columns);
  const { counts, sums, least, leastPositive } = summary;
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = data[at++];
      if (Number.isNaN(value)) continue;
      counts[column]++;
      sums[column] += value;
      if (value < least[column]) least[column] = value;
      if (value > 0 && value < leastPositive[column]) leastPositive[column] = value;
    }
  }
  return summary;
}

export function addSummary(total: ColumnSummary, part: ColumnSummary): void {
  addScaled(total.counts, 1, part.counts);
  addScaled(total.sums, 1, part.sums);
  for (const key of ['least', 'leastPositive'] as const)
    part[key].forEach((value, column) => (total[key][column] = Math.min(total[key][column], value)));
}

export function meansOf({ counts, sums }: ColumnSummary, columns: number[]): number[] {
  return columns.map((column) => sums[column] / Math.max(counts[column], 1));
}
