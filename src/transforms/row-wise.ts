import type { TransformName } from '../contract/options';
import type { AlongRow } from './along-row';
import { fitLog } from './log';
import type { Transform } from './table';
import { meansOf, type ColumnSummary } from './transform';

/** Fits one transform to the rows as the earlier ones left them. `previous` is the one before it. */
type FitRowWise = (summary: ColumnSummary, columns: number[], window: number, previous?: Transform) => Transform;

const alongRow = (summary: ColumnSummary, columns: number[]): AlongRow => ({
  columns,
  means: meansOf(summary, columns),
});

/** The steps behind each transform that a user can ask for. */
export const ROW_WISE: Record<TransformName, FitRowWise[]> = {
  log: [fitLog],
  clr: [
    fitLog,
    (summary, _columns, _window, logged) => ({ kind: 'centre', ...alongRow(summary, logged?.columns ?? []) }),
  ],
  snv: [(summary, columns) => ({ kind: 'snv', ...alongRow(summary, columns) })],
  derivative: [(summary, columns, window) => ({ kind: 'derivative', window, ...alongRow(summary, columns) })],
};
