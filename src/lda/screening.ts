import { columnSquares } from '../kernels/columns';
import { entryAt, rowOf, tabulate, type Dense } from '../kernels/dense';
import { addProduct } from '../kernels/product';
import { copyOf, pick, viewOf } from '../kernels/view';
import type { Dependence } from './covariance';

/** A feature that cannot be in the model. `others` are the features that it follows from. */
export interface LeftOut {
  feature: number;
  cause: 'constant' | 'collinear' | 'restates class' | 'out of range';
  others: number[];
}

/** Differences below this share of a value's size are rounding. */
export const ROUNDING = 1e-14;
/** Beyond these sizes, squares overflow or vanish. */
const [SMALLEST, LARGEST] = [1e-135, 1e135];

/** Whether a standard deviation is only the rounding of values of this size. */
export function isFlat(deviation: number, size: number): boolean {
  return deviation <= ROUNDING * Math.abs(size);
}

/** Why a single feature cannot be used, from its pooled standard deviation and its class means; or null. */
export function screenFeature(feature: number, deviation: number, counts: number[], means: Dense): LeftOut | null {
  let [lowest, highest] = [Infinity, -Infinity];
  for (let index = 0; index < counts.length; index++) {
    if (counts[index] === 0) continue;
    lowest = Math.min(lowest, entryAt(means, index, feature));
    highest = Math.max(highest, entryAt(means, index, feature));
  }
  const size = Math.max(-lowest, highest);
  const extent = Math.max(size, deviation);
  if (!(extent < LARGEST) || (extent > 0 && extent < SMALLEST)) return { feature, cause: 'out of range', others: [] };
  if (!isFlat(deviation, size)) return null;
  return { feature, cause: isFlat((highest - lowest) / 4, size) ? 'constant' : 'restates class', others: [] };
}

/** In standard deviations: a smaller coefficient is not worth naming, and a smaller variance between classes is noise. */
const [NAMED_COEFFICIENT, BETWEEN_NOISE] = [1e-4, 1e-6];

/**
 * Features that other features explain within the classes are collinear, unless what remains of them
 * differs between the classes: then the combination restates the class. `between` is B with B'B = Sb / (n - K).
 */
export function explainDependence(
  dependence: Dependence,
  features: number[],
  deviations: Float64Array,
  between: Dense,
): LeftOut[] {
  const { independent, dependent, coefficients } = dependence;
  if (dependent.length === 0) return [];
  const scaled = tabulate(
    between.rows,
    between.columns,
    (row, column) => entryAt(between, row, column) / deviations[column],
  );
  const remains = copyOf(pick(scaled, null, dependent));
  const whole = columnSquares(viewOf(remains));
  addProduct(remains, -1, pick(scaled, null, independent), coefficients);
  const unexplained = columnSquares(viewOf(remains));
  return dependent.map((column, index) => {
    const row = rowOf(coefficients, index);
    return {
      feature: features[column],
      cause: unexplained[index] > BETWEEN_NOISE * (1 + BETWEEN_NOISE * whole[index]) ? 'restates class' : 'collinear',
      others: independent
        .filter((_, other) => Math.abs(row[other]) > NAMED_COEFFICIENT)
        .map((other) => features[other]),
    };
  });
}
