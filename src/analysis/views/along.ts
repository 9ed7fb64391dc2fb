import type { Coordinate } from '../../contract/views';
import { rowOf, zeros, type Dense } from '../../kernels/dense';
import { product } from '../../kernels/product';
import { centred, columnAt, copyOf, pick, viewOf, type View } from '../../kernels/view';
import { partsOf, type Model } from '../../lda/methods/table';
import type { Moments } from '../../lda/moments';
import { scatterAlong } from '../../lda/scatter';

export function classMeansAlong(model: Model, coordinate: Coordinate): Float64Array {
  return valuesAlong(model, coordinate, viewOf(model.means));
}

/** Each class's scatter on the given coordinates, without the rows; null where no matrix per class was kept. */
export function classScattersAlong({ perClass }: Moments, model: Model, coordinates: Coordinate[]): Dense[] | null {
  const directions = zeros(coordinates.length, model.features.length);
  coordinates.forEach((coordinate, index) => {
    if ('feature' in coordinate) rowOf(directions, index)[coordinate.feature] = 1;
    else rowOf(directions, index).set(copyOf(weightsOf(model, coordinate)).data);
  });
  return perClass && perClass.map((scatter) => scatterAlong(directions, scatter, model.features));
}

function weightsOf(model: Model, { axis, space }: { axis: number; space?: number }): View {
  const axes = space === undefined ? model.axes : partsOf(model).classAxes?.[space];
  if (!axes || axis >= axes.weights.rows) throw new RangeError(`The model has no axis ${axis + 1}.`);
  return pick(axes.weights, [axis]);
}

/** `features` are the rows' values of the model's features; `scores` spare the product where they are at hand. */
export function valuesAlong(model: Model, coordinate: Coordinate, features: View, scores?: Dense): Float64Array {
  if ('feature' in coordinate) return columnAt(features, coordinate.feature);
  if (scores && coordinate.space === undefined) return columnAt(viewOf(scores), coordinate.axis);
  return product(centred(features, model.centre), weightsOf(model, coordinate)).data;
}
