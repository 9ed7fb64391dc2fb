import { addScaled, entryAt, zeros, type Dense } from '../kernels/dense';
import { lowerGram } from '../kernels/product';
import { heightOf, pick, type View } from '../kernels/view';
import { matrixOf, type Scatter } from './scatter';

/** A covariance on the scale of its standard deviations. With Z the residuals so scaled, over the root of the degrees of freedom: */
export interface StandardizedCovariance {
  deviations: Float64Array;
  degrees: number;
  /** The lower triangle of Z'Z, the correlations; or of ZZ' where there are `residuals`. */
  products: Dense;
  /** Kept, unscaled, where they are fewer than the features. */
  residuals: View | null;
}

/** `mayBeWide` allows the rows x rows form, which only a shrunk covariance can use. */
export function standardize(
  scatter: Scatter,
  features: number[],
  deviations: Float64Array,
  degrees: number,
  mayBeWide: boolean,
): StandardizedCovariance {
  const scale = deviations.map((deviation) => 1 / (deviation * Math.sqrt(degrees)));
  if (mayBeWide && 'residuals' in scatter && heightOf(scatter.residuals) < features.length) {
    const residuals = pick(scatter.residuals, null, features);
    return { deviations, degrees, products: lowerGram(residuals, scale), residuals };
  }
  const products = matrixOf(scatter, features);
  for (let row = 0, at = 0; row < features.length; row++) {
    for (let column = 0; column < features.length; column++) products.data[at++] *= scale[row] * scale[column];
  }
  return { deviations, degrees, products, residuals: null };
}

/** Whether the plain covariance breaks down: singular, or too noisy to invert. */
export function needsShrinkage(degrees: number, features: number): boolean {
  return degrees < features || (degrees < 2 * features && features > 10);
}

/** The sum over the rows of |z|⁴, for residuals z divided by the deviations, where the products show it. */
export function knownFourthPowers({ products, residuals, degrees }: StandardizedCovariance): number | null {
  if (!residuals) return null;
  let total = 0;
  for (let row = 0; row < products.rows; row++) total += (degrees * entryAt(products, row, row)) ** 2;
  return total;
}

/** The least shrinkage that makes a singular covariance invertible in spite of rounding. */
export const LEAST_SHRINKAGE = 1e-6;

/**
 * Ledoit and Wolf's (2004) shrinkage for the standardized residuals of `rows` rows: the sampling variance
 * of the correlations over their squared distance from the identity, at most 1.
 */
export function ledoitWolf(
  { products, degrees }: Pick<StandardizedCovariance, 'products' | 'degrees'>,
  features: number,
  rows: number,
  fourthPowers: number,
): number {
  if (features < 2) return 0;
  // Residuals along one line have no sampling variance to measure, and say nothing about correlations.
  if (degrees < 2) return 1;
  let squares = 0;
  for (let row = 0; row < products.rows; row++) {
    for (let column = 0; column < row; column++) squares += 2 * entryAt(products, row, column) ** 2;
    squares += entryAt(products, row, row) ** 2;
  }
  const distance = squares - features;
  const variance = fourthPowers / degrees ** 2 - squares / rows;
  return variance >= distance ? 1 : Math.max(variance / distance, LEAST_SHRINKAGE);
}

/** (1 - shrinkage) · products + shrinkage · I */
export function shrunkProducts(products: Dense, shrinkage: number): Dense {
  const shrunk = zeros(products.rows, products.rows);
  addScaled(shrunk.data, 1 - shrinkage, products.data);
  for (let row = 0; row < shrunk.rows; row++) shrunk.data[row * (shrunk.rows + 1)] += shrinkage;
  return shrunk;
}
