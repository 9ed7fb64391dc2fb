import { dot } from '../kernels/dense';
import { isFlat } from '../lda/screening';
import { changeRows, type AlongRow } from './along-row';
import { centreValues } from './centre';
import type { TransformKind } from './transform';

/** The standard normal variate (Barnes, Dhanoa and Lister, 1989): each row gets mean 0 and standard deviation 1. */
export interface Snv extends AlongRow {
  kind: 'snv';
}

function standardizeValues(values: Float64Array): void {
  const size = Math.abs(values[0]);
  centreValues(values);
  const deviation = Math.sqrt(dot(values, values) / (values.length - 1));
  // A row of equal values becomes zeros.
  const scale = deviation > 0 && !isFlat(deviation, size) ? 1 / deviation : 0;
  for (let place = 0; place < values.length; place++) values[place] *= scale;
}

export const snv: TransformKind<Snv> = {
  apply: (transform, rows) => changeRows(transform, rows, standardizeValues),
};
