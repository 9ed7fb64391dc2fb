import { sum } from '../kernels/dense';
import { changeRows, type AlongRow } from './along-row';
import type { TransformKind } from './transform';

/** Takes each row's mean off its values. After a logarithm, that is Aitchison's centred log-ratio. */
export interface Centre extends AlongRow {
  kind: 'centre';
}

export function centreValues(values: Float64Array): void {
  const mean = sum(values) / values.length;
  for (let place = 0; place < values.length; place++) values[place] -= mean;
}

export const centre: TransformKind<Centre> = {
  apply: (transform, rows) => changeRows(transform, rows, centreValues),
};
