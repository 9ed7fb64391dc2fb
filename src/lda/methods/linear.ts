import { entryAt, type Dense } from '../../kernels/dense';
import { centred, pick, type View } from '../../kernels/view';
import { squaredLengths } from '../covariance';
import { nearestClasses, toCentroids, type Distances } from '../distances';
import { leaveOutPooled } from '../leave-one-out';
import type { BaseModel, PrecisionFactor } from '../model';
import type { Method } from './method';

export interface LinearModel extends BaseModel {
  method: 'lda';
  /** For typicality, so only without shrinkage. */
  pooled: PrecisionFactor | null;
}

/** Distances in the whole space cost as much as the fit, so they are measured only on request. */
function distances(model: LinearModel, axes: number, rows: View, scores: Dense, whole: boolean): Distances {
  const used = Math.min(axes, scores.columns);
  const decisive = toCentroids(scores, model, used);
  if (!whole || !model.pooled) return { decisive, reported: decisive, whole: false };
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

/** Linear discriminant analysis: the classes share the pooled covariance. */
export const linear: Method<LinearModel> = {
  needsClassScatters: false,
  requiredParts: [],
  fit: (base, { pooled }) => ({ ...base, method: 'lda', pooled: base.shrinkage === 0 ? pooled.precision() : null }),
  sizeWhenWide: ({ rows, features, classes, shrunk }) => (shrunk ? classes * features : Math.min(rows, features) ** 2),
  distances,
  typicality: 'pooled',
  closedForm: {
    holds: ({ pooling, allAxes }) => pooling === 'size' && allAxes,
    leaveOneOut: (model) => leaveOutPooled(model, model.pooled!),
  },
};
