import { CAPS } from '../../contract/limits';
import type { Steps } from '../../contract/result';
import { dot, entryAt, toRows } from '../../kernels/dense';
import { product } from '../../kernels/product';
import { transposed } from '../../kernels/view';
import { betweenRows, degreesOf, type Moments } from '../../lda/moments';
import { matrixOf, scatterAlong, type Scatter } from '../../lda/scatter';
import type { ShownFit } from '../fit/shown';
import { classScattersAlong } from '../views/along';

function matricesOf({ model, within }: ShownFit, perClass: Scatter[] | null): Steps['matrices'] {
  const { features, counts, means } = model;
  if (features.length > CAPS.stepFeatures) return null;
  const between = transposed(betweenRows(counts, means, 1));
  const covarianceOf = (count: number, index: number): number[][] | null =>
    perClass && count > 1
      ? toRows(matrixOf(perClass[index], features)).map((row) => row.map((value) => value / (count - 1)))
      : null;
  return {
    classCovariances: counts.map(covarianceOf),
    within: toRows(matrixOf(within, features)),
    between: toRows(product(between, between)),
  };
}

/** The textbook's intermediate results, with each projection on an eigenvector of unit length. */
export function stepsOf(fit: ShownFit, moments: Moments): Steps {
  const { counts, features, means, axes } = fit.model;
  const weights = toRows(axes.weights);
  const squaredLengths = weights.map((row) => dot(row, row));
  /** w'Sw for each axis; a floor keeps the ratios finite where wide data leave no spread along it. */
  const spreadUnder = (scatter: Scatter): number[] => {
    const products = scatterAlong(axes.weights, scatter, features);
    return weights.map((_, axis) => Math.max(entryAt(products, axis, axis), Number.EPSILON));
  };
  const within = spreadUnder(fit.within);
  const scatters = classScattersAlong(
    moments,
    fit.model,
    weights.map((_, axis) => ({ axis })),
  );
  const [first, second] = axes.centroids.data;
  const summed =
    scatters && counts.every((count) => count > 1)
      ? scatters[0].data[0] / (counts[0] - 1) + scatters[1].data[0] / (counts[1] - 1)
      : 0;
  return {
    matrices: matricesOf(fit, moments.perClass),
    criterion: axes.eigenvalues.map((value, axis) => (value * degreesOf(counts)) / within[axis]),
    projectedMeans: toRows(product(means, axes.weights)).map((row) =>
      row.map((mean, axis) => mean / Math.sqrt(squaredLengths[axis])),
    ),
    projectedScatters:
      scatters?.map((scatter) => squaredLengths.map((squared, axis) => entryAt(scatter, axis, axis) / squared)) ?? null,
    textbook:
      counts.length === 2
        ? {
            criterionWithin:
              (second - first) ** 2 / (fit.within === moments.within ? within : spreadUnder(moments.within))[0],
            criterionSummed: summed > 0 ? (second - first) ** 2 / summed : null,
            midpoint: (first + second) / 2,
          }
        : null,
  };
}
