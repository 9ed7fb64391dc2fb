import type { Coordinate } from '../../contract/views';
import { rowOf, zeros, type Dense } from '../../kernels/dense';
import { copyOf, viewOf } from '../../kernels/view';
import type { Model } from '../../lda/methods/table';
import type { Moments } from '../../lda/moments';
import { scatterAlong } from '../../lda/scatter';
import { valuesAlong, weightsOf } from './project';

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
