import { dot, entryAt, type Dense } from '../../kernels/dense';
import { product } from '../../kernels/product';
import { centred, pick, slice, transposed, type View } from '../../kernels/view';
import { squaredLengths } from '../covariance';
import { nearestClasses, toCentroids, type Distances } from '../distances';
import { leaveOutPooled } from '../leave-one-out';
import { entriesAt, marginalsOf, timesPrecision, type IncompleteRows } from '../marginal';
import type { BaseModel, PrecisionFactor } from '../model';
import type { Method } from './method';

export interface LinearModel extends BaseModel {
  method: 'lda';
  /** For typicality and missing values. Under shrinkage it can be large, so it is added only where needed. */
  pooled: PrecisionFactor | null;
}

/** Distances in the whole space cost as much as the fit, so they are measured only on request. */
function distances(model: LinearModel, axes: number, rows: View, scores: Dense, whole: boolean): Distances {
  const used = Math.min(axes, scores.columns);
  const decisive = toCentroids(scores, model, used);
  if (!whole || !model.pooled || !model.isClassical) return { decisive, reported: decisive, whole: false };
  // The class means differ only along the axes, so what lies off them is the same for every class.
  const reported = used === scores.columns ? decisive : toCentroids(scores, model, scores.columns);
  const nearest = nearestClasses(reported);
  const lengths = squaredLengths(centred(pick(rows, null, model.features), model.means.data, nearest), model.pooled);
  const { columns, data } = reported;
  for (let row = 0; row < reported.rows; row++) {
    const offAxes = lengths[row] - entryAt(reported, row, nearest[row]);
    for (let at = row * columns; at < (row + 1) * columns; at++) data[at] += offAxes;
  }
  return { decisive, reported, whole: true };
}

function marginalize(
  model: LinearModel,
  axes: number,
  incomplete: IncompleteRows,
  scores: Dense,
  { decisive, reported, whole }: Distances,
): void {
  if (!model.pooled) return;
  const { weights, centroids } = model.axes;
  const marginalOf = marginalsOf(model.pooled);
  const gradients = timesPrecision(centred(incomplete.values, model.centre), model.pooled);
  // P times each class's offset from the centre, on the axes that a distance uses.
  const pullsOn = (used: number): Dense =>
    product(slice(centroids, 0, centroids.rows, 0, used), transposed(slice(weights, 0, used)));
  const targets = new Map([
    [reported, pullsOn(weights.rows)],
    [decisive, pullsOn(axes)],
  ]);
  incomplete.rows.forEach((row, at) => {
    const missing = incomplete.missing[at];
    const { solve } = marginalOf(missing);
    const gradient = entriesAt(gradients, at, missing);
    const steps = solve(gradient);
    const offAxes = dot(gradient, steps);
    for (let axis = 0; axis < weights.rows; axis++)
      scores.data[row * weights.rows + axis] -= dot(entriesAt(weights, axis, missing), steps);
    for (const [{ data, columns }, pulls] of targets) {
      for (let index = 0; index < columns; index++) {
        const toClass = entriesAt(pulls, index, missing).map((pull, place) => gradient[place] - pull);
        // Distances along the axes alone never held the part that is the same for every class.
        data[row * columns + index] -= dot(toClass, solve(toClass)) - (whole && data === reported.data ? 0 : offAxes);
      }
    }
  });
}

/** Linear discriminant analysis: the classes share the pooled covariance. */
export const linear: Method<LinearModel> = {
  needsClassScatters: false,
  requiredParts: [],
  fit: (base, { pooled }) => ({ ...base, method: 'lda', pooled: base.shrinkage === 0 ? pooled.precision() : null }),
  sizeWhenWide: ({ rows, features, classes, shrunk }) => (shrunk ? classes * features : Math.min(rows, features) ** 2),
  distances,
  marginalize,
  typicality: 'pooled',
  closedForm: {
    holds: ({ pooling, allAxes }) => pooling === 'size' && allAxes,
    leaveOneOut: (model) => leaveOutPooled(model, model.pooled!),
  },
};
