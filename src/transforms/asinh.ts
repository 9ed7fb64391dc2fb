import { sum } from '../kernels/dense';
import type { View } from '../kernels/view';
import type { BaseTransform, TransformKind } from './transform';

/** asinh(x / scale): like a logarithm for values well above the scale, and defined at zero and below. */
export interface Asinh extends BaseTransform {
  kind: 'asinh';
  scales: number[];
}

/** A column less skewed than this has little to gain. */
const SKEWED = 0.5;
/** The scale is this quantile of the sizes that are not zero, so that it follows the column's unit. */
const SCALE_QUANTILE = 0.1;

/** Three times as fast as `Math.asinh`, whose extra digits near zero are of no use here. */
function asinhOf(value: number): number {
  const size = Math.abs(value);
  return Math.sign(value) * Math.log(size < 1e100 ? size + Math.sqrt(size * size + 1) : 2 * size);
}

function skewnessOf(values: Float64Array): number {
  const mean = sum(values) / values.length;
  let [squares, cubes] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    const offset = values[row] - mean;
    squares += offset * offset;
    cubes += offset * offset * offset;
  }
  return Math.abs((cubes * Math.sqrt(values.length)) / squares ** 1.5);
}

/** Takes the columns that it makes less skewed. The classes play no part. */
export function fitAsinh({ data, rows, columns: { at } }: View, offered: number[]): Asinh {
  const fitted: Asinh = { kind: 'asinh', columns: [], scales: [] };
  const values = new Float64Array(rows.at.length);
  for (const column of offered) {
    for (let row = 0; row < values.length; row++) values[row] = data[rows.at[row] + at[column]];
    const before = skewnessOf(values);
    if (!(before > SKEWED)) continue;
    const sizes = values.map(Math.abs).sort();
    const zeroCount = sizes.lastIndexOf(0) + 1;
    const scale = sizes[zeroCount + Math.floor(SCALE_QUANTILE * (sizes.length - zeroCount))];
    if (!(skewnessOf(values.map((value) => asinhOf(value / scale))) < before)) continue;
    fitted.columns.push(column);
    fitted.scales.push(scale);
  }
  return fitted;
}

export const asinh: TransformKind<Asinh> = {
  apply({ columns, scales }, rows) {
    const { data } = rows;
    for (let start = 0; start < data.length; start += rows.columns) {
      for (let place = 0; place < columns.length; place++)
        data[start + columns[place]] = asinhOf(data[start + columns[place]] / scales[place]);
    }
    return rows;
  },
  restrict: ({ kind, columns, scales }, places) => ({
    kind,
    columns: places.map((place) => columns[place]),
    scales: places.map((place) => scales[place]),
  }),
};
