import { prepareRule } from '../contract/decision';
import { METHOD_TRAITS } from '../contract/methods';
import type { Result } from '../contract/result';
import { same } from '../contract/same';
import type { Plane } from '../contract/views';

/** The class that the model predicts at a point of a plane. */
export type Decide = (x: number, y: number) => number;
/** The squared distance from a point to each class. Posteriors go as prior · exp(-distance / 2). */
type Distances = (x: number, y: number) => number[];

const MOST_CLASSES = 60;

/**
 * The model's own decisions on a plane, or null where the plane does not fix them. `slice` is set when
 * classification also uses axes that are not shown; those are fixed at 0, the overall mean.
 */
export function decisionOn(result: Result, plane: Plane): { decide: Decide; slice: boolean } | null {
  if (result.classes.length > MOST_CLASSES || same(plane.x, plane.y)) return null;
  const whole = result.features.length === 2;
  const traits = METHOD_TRAITS[result.method];
  // The plane's own covariances are the model's only where the rows on it are those that were fitted, as they were.
  const asFitted =
    result.shrinkage === 0 &&
    !result.robustness &&
    !result.preparation?.components &&
    ('feature' in plane.x || result.scores.shown === 'training');
  if (traits.usesSampleCovariances && whole && asFitted) {
    const distances = quadraticDistances(plane);
    return distances && { decide: decider(result, distances), slice: false };
  }
  if (!traits.isLinear) return null;
  const { x: across, y: up } = plane;
  const used = Array.from({ length: result.axesUsed }, (_, axis) => axis);
  if ('axis' in across && 'axis' in up) {
    const maps = used.map((axis) => [Number(axis === across.axis), Number(axis === up.axis), 0]);
    const slice = used.some((axis) => axis !== across.axis && axis !== up.axis);
    return { decide: decider(result, linearDistances(result, maps)), slice };
  }
  if (!whole || !('feature' in across && 'feature' in up)) return null;
  const { canonical, constants } = result.weights;
  const maps = used.map((axis) => [canonical[axis][across.feature], canonical[axis][up.feature], constants[axis]]);
  return { decide: decider(result, linearDistances(result, maps)), slice: false };
}

/**
 * Each map [a, b, c] gives one score, a·x + b·y + c. The scores' own square is the same for every class,
 * and without it each distance is linear in x and y.
 */
function linearDistances({ centroids }: Result, maps: number[][]): Distances {
  const terms = centroids.map((centroid) => {
    const dot = (term: number): number => maps.reduce((sum, map, axis) => sum + map[term] * centroid[axis], 0);
    const square = maps.reduce((sum, _, axis) => sum + centroid[axis] ** 2, 0);
    return [-2 * dot(0), -2 * dot(1), square - 2 * dot(2)];
  });
  return (x, y) => terms.map((term) => term[0] * x + term[1] * y + term[2]);
}

function quadraticDistances({ classes }: Plane): Distances | null {
  const metrics = classes.flatMap(({ mean, covariance }) => (covariance ? [{ mean, covariance }] : []));
  if (metrics.length < classes.length) return null;
  return (x, y) =>
    metrics.map(({ mean, covariance: [xx, xy, yy] }) => {
      const [dx, dy, determinant] = [x - mean[0], y - mean[1], xx * yy - xy * xy];
      return (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / determinant + Math.log(determinant);
    });
}

/** The rule that classified the rows, applied to one point at a time. */
function decider({ classes, costs, twoClasses, settings, calibration }: Result, distances: Distances): Decide {
  const decide = prepareRule(true, {
    priors: classes.map(({ prior }) => prior),
    costs,
    calibration: calibration ?? 1,
    positive: twoClasses?.positive ?? 0,
    threshold: settings.threshold ?? null,
  });
  const point = { rows: 1, columns: classes.length, data: new Float64Array(classes.length) };
  return (x, y) => {
    point.data.set(distances(x, y));
    return decide(point, false).predicted[0];
  };
}
