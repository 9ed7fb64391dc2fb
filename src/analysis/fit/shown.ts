import { entryAt, zeros, type Dense } from '../../kernels/dense';
import { product } from '../../kernels/product';
import { copyOf, pick, transposed } from '../../kernels/view';
import type { ModelFit, ModelSpec } from '../../lda/fit';
import { partsOf } from '../../lda/methods/table';
import type { Axes } from '../../lda/model';
import { equallyPooled, grandMeanOf } from '../../lda/moments';
import { columnsNeeded, splitTransforms } from '../../transforms/table';
import type { Fit } from './fit';

/** A fit in terms of the user's own columns, as the row-wise transforms leave them. */
export interface ShownFit extends Pick<ModelFit, 'model' | 'within'> {
  /** Weights on the model's inputs, one set in each row, as weights on those columns. */
  expand(weights: Dense): Dense;
}

/** `features` are the columns to show: at least those that the classifier needs. The others get a weight of 0. */
export function showFit(
  fitted: Fit,
  { pooling }: ModelSpec,
  features = columnsNeeded(fitted.transforms, fitted.model.features),
): ShownFit {
  const { model, columnMoments: moments } = fitted;
  const [, components] = splitTransforms(fitted.transforms);
  if (!components && features.length === model.features.length)
    return { model, within: fitted.within, expand: (weights) => weights };

  const placeOf = new Map(features.map((column, place) => [column, place]));
  const places = (components?.columns ?? model.features).map((column) => placeOf.get(column) ?? 0);
  function expand(weights: Dense): Dense {
    const own = components ? product(weights, transposed(pick(components.loadings, model.features))) : weights;
    const wide = zeros(own.rows, features.length);
    for (let row = 0; row < own.rows; row++)
      places.forEach((place, at) => (wide.data[row * wide.columns + place] = entryAt(own, row, at)));
    return wide;
  }
  const expandAxes = (axes: Axes): Axes => ({ ...axes, weights: expand(axes.weights) });
  const means = copyOf(pick(moments.means, null, features));
  const { classAxes } = partsOf(model);
  return {
    model: {
      ...model,
      features,
      means,
      centre: grandMeanOf(moments.counts, means),
      axes: expandAxes(model.axes),
      ...(classAxes && { classAxes: classAxes.map((axes) => axes && expandAxes(axes)) }),
    },
    within:
      pooling === 'equal' && moments.perClass
        ? equallyPooled(moments.counts, moments.perClass, moments.means.columns)
        : moments.within,
    expand,
  };
}
