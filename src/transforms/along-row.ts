import type { Dense } from '../kernels/dense';
import type { BaseTransform } from './transform';

/** A transform that mixes the values of a row. */
export interface AlongRow extends BaseTransform {
  /** Each column's mean in training. Only rows with missing values need them. */
  means: number[];
}

/**
 * Has `change` rewrite each row's values in the transform's columns. Meanwhile a missing value stands at its column's
 * mean, moved by the row's mean offset from those means. It is missing again afterwards.
 */
export function changeRows({ columns, means }: AlongRow, rows: Dense, change: (values: Float64Array) => void): Dense {
  const { data } = rows;
  const values = new Float64Array(columns.length);
  for (let start = 0; start < data.length; start += rows.columns) {
    let [present, offset] = [0, 0];
    for (let place = 0; place < columns.length; place++) {
      const value = (values[place] = data[start + columns[place]]);
      if (Number.isNaN(value)) continue;
      present++;
      offset += value - means[place];
    }
    if (present < columns.length)
      values.forEach((value, place) => Number.isNaN(value) && (values[place] = means[place] + offset / present));
    change(values);
    for (let place = 0; place < columns.length; place++)
      if (!Number.isNaN(data[start + columns[place]])) data[start + columns[place]] = values[place];
  }
  return rows;
}
