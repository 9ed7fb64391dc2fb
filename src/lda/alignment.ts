import { SingularValueDecomposition } from 'ml-matrix';
import { dot, fromRows, rowOf, sum, tabulate, toRows, zeros, type Dense } from '../kernels/dense';
import { addProduct, product } from '../kernels/product';
import { centred, copyOf, slice, transposed, type View } from '../kernels/view';
import type { BaseModel } from './model';
import { betweenRows, grandMeanOf } from './moments';

/**
 * Returns a function that carries scores under one model onto the axes of another: the rotation, scale and shift that
 * bring its centroids closest to the other's (Procrustes).
 */
export function alignScores(from: BaseModel, to: BaseModel): (scores: Dense) => Dense {
  // A model that can tell no two classes apart has nothing to align.
  if (from.counts.filter((count) => count > 0).length < 2) return ({ rows }) => zeros(rows, to.axes.eigenvalues.length);
  const [own, wanted] = [from, to].map(({ axes }) => betweenRows(from.counts, axes.centroids, 1));
  const shift = grandMeanOf(from.counts, to.axes.centroids);
  const map = zeros(wanted.columns, own.columns);
  if (own.columns > 0) {
    const cross = toRows(product(transposed(wanted), transposed(own)));
    const { leftSingularVectors, rightSingularVectors, diagonal } = new SingularValueDecomposition(cross, {
      autoTranspose: true,
    });
    const rank = Math.min(map.rows, map.columns);
    const leading = (vectors: typeof leftSingularVectors): View =>
      slice(fromRows(vectors.to2DArray()), 0, vectors.rows, 0, rank);
    addProduct(
      map,
      sum(diagonal.slice(0, rank)) / dot(own.data, own.data),
      leading(leftSingularVectors),
      leading(rightSingularVectors),
    );
  }
  const origin = grandMeanOf(from.counts, from.axes.centroids);
  return (scores) => {
    const aligned = tabulate(scores.rows, map.rows, (_, axis) => shift[axis]);
    addProduct(aligned, 1, centred(scores, origin), map);
    return aligned;
  };
}

/** For each of the `wanted` axes in turn, the free axis along which the centroids lie most alike, and its sign. */
export function matchAxes(own: Dense, wanted: Dense, counts: number[]): ({ axis: number; sign: number } | null)[] {
  const [mine, theirs] = [own, wanted].map((centroids) => copyOf(transposed(betweenRows(counts, centroids, 1))));
  const free = new Set(Array(mine.rows).keys());
  return Array.from({ length: theirs.rows }, (_, target) => {
    const cosine = (axis: number): number =>
      dot(rowOf(mine, axis), rowOf(theirs, target)) / Math.hypot(...rowOf(mine, axis));
    const [axis] = [...free].sort((first, second) => Math.abs(cosine(second)) - Math.abs(cosine(first)));
    return free.delete(axis) ? { axis, sign: cosine(axis) < 0 ? -1 : 1 } : null;
  });
}
