import type { BaseTransform, ColumnSummary, TransformKind } from './transform';

/** The natural logarithm. Zero and less count as below detection. */
export interface Log extends BaseTransform {
  kind: 'log';
  /** For each column, what stands in for such a value: half the smallest positive one. */
  floors: number[];
}

/** Columns with negative values, or with no positive one, are left alone. */
export function fitLog({ least, leastPositive }: ColumnSummary, offered: number[]): Log {
  const columns = offered.filter((column) => least[column] >= 0 && leastPositive[column] < Infinity);
  return { kind: 'log', columns, floors: columns.map((column) => leastPositive[column] / 2) };
}

export const log: TransformKind<Log> = {
  apply({ columns, floors }, rows) {
    const { data } = rows;
    for (let start = 0; start < data.length; start += rows.columns) {
      for (let place = 0; place < columns.length; place++) {
        const value = data[start + columns[place]];
        data[start + columns[place]] = Math.log(value <= 0 ? floors[place] : value);
      }
    }
    return rows;
  },
  restrict: ({ kind, columns, floors }, places) => ({
    kind,
    columns: places.map((place) => columns[place]),
    floors: places.map((place) => floors[place]),
  }),
};
