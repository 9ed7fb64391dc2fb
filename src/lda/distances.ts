import { dot, rowOf, squaredDistance, tabulate, type Dense } from '../kernels/dense';
import { addProduct, scratchProduct } from '../kernels/product';
import { scratchMatrix } from '../kernels/scratch';
import { centred, heightOf, pick, slice, type View } from '../kernels/view';
import type { Axes, BaseModel } from './model';

/** Squared distances from rows to classes, each rows x classes. A class that cannot be predicted is infinitely far. */
export interface Distances {
  /** What the decision is based on: see `DecisionRule`. */
  decisive: Dense;
  /** In the whole feature space where `whole`; otherwise along the axes. */
  reported: Dense;
  whole: boolean;
}

/** rows x axes, for rows with all the columns of a block. */
export function scoresOf(model: BaseModel, rows: View, axes: Axes = model.axes): Dense {
  return scratchProduct(centred(pick(rows, null, model.features), model.centre), axes.weights);
}

/** Beyond this squared length of a centroid, the expansion below would cancel away the digits that decide. */
const FAR = 1e5;

/** |s|² + |c|² for each row's scores s on the first `used` axes, and each of the `lengths` |c|². */
function summedLengths({ rows, columns, data: scores }: Dense, used: number, lengths: Float64Array): Dense {
  const sums = scratchMatrix(rows, lengths.length);
  const { data } = sums;
  for (let row = 0, to = 0; row < rows; row++) {
    let length = 0;
    for (let at = row * columns, end = at + used; at < end; at++) length += scores[at] * scores[at];
    for (let index = 0; index < lengths.length; index++) data[to++] = length + lengths[index];
  }
  return sums;
}

/** |s - c|² = |s|² + |c|² - 2 s·c on the first `used` axes, so that many classes cost one matrix product. */
export function toCentroids(scores: Dense, { counts, axes: { centroids } }: BaseModel, used: number): Dense {
  const classes = counts.length;
  const lengths = Float64Array.from(counts, (count, index) => {
    const centroid = rowOf(centroids, index).subarray(0, used);
    return count > 0 ? dot(centroid, centroid) : Infinity;
  });
  if (lengths.some((length) => length > FAR && length < Infinity)) {
    return tabulate(scores.rows, classes, (row, index) =>
      counts[index] > 0 ? squaredDistance(rowOf(scores, row).subarray(0, used), rowOf(centroids, index)) : Infinity,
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
    const start = row * columns;
    let found = 0;
    let least = data[start];
    for (let index = 1; index < columns; index++) {
      const distance = data[(start + index) | 0];
      if (distance < least) {
        found = index;
        least = distance;
      }
    }
    nearest[row] = found;
  }
  return nearest;
}

/** Measures the rows from each class's mean in turn. */
export function fromEachMean(
  model: BaseModel,
  rows: View,
  measure: (differences: View, index: number) => Float64Array | null,
): Dense {
  const classes = model.counts.length;
  const features = pick(rows, null, model.features);
  const distances = scratchMatrix(heightOf(rows), classes);
  for (let index = 0; index < classes; index++) {
    const lengths = measure(centred(features, rowOf(model.means, index)), index);
    for (let row = 0; row < distances.rows; row++)
      distances.data[row * classes + index] = lengths ? lengths[row] : Infinity;
  }
  return distances;
}
