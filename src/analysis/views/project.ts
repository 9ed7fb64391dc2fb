import type { Coordinate } from '../../contract/views';
import type { Dense } from '../../kernels/dense';
import { product } from '../../kernels/product';
import { centred, copyOf, pick, type View } from '../../kernels/view';
import { partsOf, type Model } from '../../lda/methods/table';
import type { RowJob } from '../data/rows';

/** Rows, in file order, on each of some coordinates. */
export interface Projected {
  classes: Int32Array;
  along: Float64Array[];
}

export function weightsOf(model: Model, { axis, space }: { axis: number; space?: number }): View {
  const axes = space === undefined ? model.axes : partsOf(model).classAxes?.[space];
  if (!axes || axis >= axes.weights.rows) throw new RangeError(`The model has no axis ${axis + 1}.`);
  return pick(axes.weights, [axis]);
}

/** `features` are the rows' values of the model's features; `scores` spare the product where they are at hand. */
export function valuesAlong(model: Model, coordinate: Coordinate, features: View, scores?: Dense): Float64Array {
  if ('feature' in coordinate) return copyOf(pick(features, null, [coordinate.feature])).data;
  if (scores && coordinate.space === undefined) return copyOf(pick(scores, null, [coordinate.axis])).data;
  return product(centred(features, model.centre), weightsOf(model, coordinate)).data;
}

export const PROJECT: RowJob<{ model: Model; coordinates: Coordinate[] }, Projected> = {
  name: 'project',
  start:
    ({ model, coordinates }) =>
    ({ classes, values }) => {
      const features = pick(values, null, model.features);
      return { classes, along: coordinates.map((coordinate) => valuesAlong(model, coordinate, features)) };
    },
};
