import { dot, entryAt, rowOf, squaredGap, tabulate, zeros, type Dense } from '../kernels/dense';
import { addProduct, product, productSquares } from '../kernels/product';
import { centred, heightOf, pick, slice, type View } from '../kernels/view';
import { squaredLengths } from './covariance';
import type { Axes, Model } from './model';

/** Squared distances from rows to classes, each rows x classes. A class that cannot be predicted is infinitely far. */
export interface Distances {
  /** What the decision is based on: see `Rule`. */
  decisive: Dense;
  /** In the whole feature space where `calibrated`; otherwise along the axes. */
  reported: Dense;
  calibrated: boolean;
}

/** rows x axes, for rows with all the columns of a block. */
export function scoresOf(model: Model, rows: View, axes: Axes = model.axes): Dense {
  return product(centred(pick(rows, null, model.features), model.centre), axes.weights);
}

/** Beyond this squared length of a centroid, the expansion below would cancel away the digits that decide. */
const FAR = 1e5;

/** |s|² + |c|² for each row's scores s on the first `used` axes, and each of the `lengths` |c|². */
function summedLengths({ rows, columns, data: scores }: Dense, used: number, lengths: Float64Array): Dense {
  const sums = zeros(rows, lengths.length);
  const { data } = sums;
  for (let row = 0, to = 0; row < rows; row++) {
    let length = 0;
    for (let at = row * columns, end = at + used; at < end; at++) length += scores[at] * scores[at];
    for (let index = 0; index < lengths.length; index++) data[to++] = length + lengths[index];
  }
  return sums;
}

/** |s - c|² = |s|² + |c|² - 2 s·c on the first `used` axes, so that many classes cost one matrix product. */
function toCentroids(scores: Dense, { counts, axes: { centroids } }: Model, used: number): Dense {
  const classes = counts.length;
  const lengths = Float64Array.from(counts, (count, index) => {
    const centroid = rowOf(centroids, index).subarray(0, used);
    return count > 0 ? dot(centroid, centroid) : Infinity;
  });
  if (lengths.some((length) => length > FAR && length < Infinity)) {
    return tabulate(scores.rows, classes, (row, index) =>
      counts[index] > 0 ? squaredGap(rowOf(scores, row).subarray(0, used), rowOf(centroids, index)) : Infinity,
    );
  }
  const distances = summedLengths(scores, used, lengths);
  addProduct(distances, -2, slice(scores, 0, scores.rows, 0, used), slice(centroids, 0, classes, 0, used));
  return distances;
}

/** For each row, the class at the least distance. */
export function nearestClasses({ rows, columns, data }: Dense): Int32Array {
  const nearest = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    let found = row * columns;
    for (let at = found + 1; at < (row + 1) * columns; at++) if (data[at] < data[found]) found = at;
    nearest[row] = found - row * columns;
  }
  return nearest;
}

function linearDistances(model: Model, used: number, rows: View, scores: Dense, calibrate: boolean): Distances {
  const decisive = toCentroids(scores, model, used);
  if (!calibrate || !model.pooled) return { decisive, reported: decisive, calibrated: false };
  // The class means differ only along the axes, so what lies off them is the same for every class.
  const reported = used === scores.columns ? decisive : toCentroids(scores, model, scores.columns);
  const nearest = nearestClasses(reported);
  const whole = squaredLengths(centred(pick(rows, null, model.features), model.means.data, nearest), model.pooled);
  const { columns, data } = reported;
  for (let row = 0; row < reported.rows; row++) {
    const offAxes = whole[row] - entryAt(reported, row, nearest[row]);
    for (let at = row * columns; at < (row + 1) * columns; at++) data[at] += offAxes;
  }
  return { decisive, reported, calibrated: true };
}

/** Measures the rows from each class's mean in turn. */
function perClass(model: Model, rows: View, measure: (differences: View, index: number) => Float64Array | null): Dense {
  const classes = model.counts.length;
  const features = pick(rows, null, model.features);
  const distances = zeros(heightOf(rows), classes);
  for (let index = 0; index < classes; index++) {
    const lengths = measure(centred(features, rowOf(model.means, index)), index);
    for (let row = 0; row < distances.rows; row++)
      distances.data[row * classes + index] = lengths ? lengths[row] : Infinity;
  }
  return distances;
}

/**
 * `axes` is how many leading axes to use and `scores` are the rows' own. For LDA, distances in the whole space
 * cost as much as the fit, so they are measured only on `calibrate`.
 */
export function distancesOf(model: Model, axes: number, rows: View, scores: Dense, calibrate: boolean): Distances {
  const { classMetrics, classAxes } = model;
  if (classAxes) {
    const decisive = perClass(model, rows, (differences, index) => {
      const weights = classAxes[index]?.weights;
      return weights ? productSquares(differences, slice(weights, 0, axes)) : null;
    });
    return { decisive, reported: decisive, calibrated: false };
  }
  if (!classMetrics) return linearDistances(model, Math.min(axes, scores.columns), rows, scores, calibrate);
  const whole = perClass(
    model,
    rows,
    (differences, index) => classMetrics[index] && squaredLengths(differences, classMetrics[index]),
  );
  const logDeterminants = classMetrics.map((metric) => metric?.logDeterminant ?? 0);
  const decisive = zeros(whole.rows, whole.columns);
  for (let at = 0; at < whole.data.length; at++)
    decisive.data[at] = whole.data[at] + logDeterminants[at % whole.columns];
  const calibrated = model.shrinkage === 0;
  return { decisive, reported: calibrated ? whole : toCentroids(scores, model, scores.columns), calibrated };
}
