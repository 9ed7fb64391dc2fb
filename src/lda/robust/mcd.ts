import { tabulate } from '../../kernels/dense';
import { centred, heightOf, pick, widthOf, type View } from '../../kernels/view';
import { cholesky, invertLower, logDeterminantOf } from '../cholesky';
import { squaredLengths } from '../covariance';
import type { PrecisionFactor } from '../model';
import { momentsOf } from '../moments';
import { addScatter } from '../scatter';
import { evenlySpaced, mix, shuffledPlace } from '../shuffle';

/** A location and a covariance. */
export interface Ellipsoid {
  mean: Float64Array;
  precision: PrecisionFactor;
}

const STARTS = 60;
/** The starts are tried on this many rows at most; the best few then converge on all. */
const [SAMPLE_ROWS, FINALISTS] = [600, 4];
const MOST_STEPS = 100;
/** The rows are standardized, so this keeps the covariance of a few of them invertible and changes nothing else. */
const RIDGE = 1e-9;

export function ellipsoidOf(rows: View, scale = 1): Ellipsoid {
  const [count, width] = [heightOf(rows), widthOf(rows)];
  const { means, within } = momentsOf(rows, new Int32Array(count), 1, 'never');
  const covariance = tabulate(width, width, (row, column) => (row === column ? RIDGE : 0));
  addScatter(covariance, scale / Math.max(count - 1, 1), within);
  const { factor } = cholesky(covariance, 0);
  return {
    mean: means.data,
    precision: { factors: invertLower(factor), diagonal: null, logDeterminant: logDeterminantOf(factor) },
  };
}

export function distancesFrom({ mean, precision }: Ellipsoid, rows: View): Float64Array {
  return squaredLengths(centred(rows, mean), precision);
}

export function medianOf(values: Float64Array): number {
  const sorted = values.toSorted();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Each step takes the half of the rows nearest to the last estimate, which never raises the determinant. */
function concentrate(rows: View, start: Ellipsoid, steps: number): Ellipsoid {
  const all = [...Array(heightOf(rows)).keys()];
  const half = Math.min(all.length, (all.length + widthOf(rows) + 1) >> 1);
  let estimate = start;
  for (let step = 0; step < steps; step++) {
    const distances = distancesFrom(estimate, rows);
    const [limit, last] = [distances.toSorted()[half - 1], estimate];
    estimate = ellipsoidOf(
      pick(
        rows,
        all.filter((row) => distances[row] <= limit),
      ),
    );
    if (step > 0 && estimate.precision.logDeterminant > last.precision.logDeterminant - 1e-12) break;
  }
  return estimate;
}

/**
 * The minimum covariance determinant estimate of standardized rows, by Rousseeuw and Van Driessen's (1999) search from
 * seeded starts. Its covariance is too small by a factor that the caller sets. `watch` is called now and then.
 */
export function minimumDeterminant(rows: View, seed: number, watch: () => void): Ellipsoid {
  const width = widthOf(rows);
  const sample = pick(rows, evenlySpaced(heightOf(rows), Math.max(SAMPLE_ROWS, 5 * width)));
  const size = heightOf(sample);
  const identity = tabulate(width, width, (row, column) => Number(row === column));
  // With many features few random starts are clean, so one starts from the origin, where the medians are.
  const starts = [
    { mean: new Float64Array(width), precision: { factors: identity, diagonal: null, logDeterminant: 0 } },
    ...Array.from({ length: STARTS }, (_, start) => {
      const few = Array.from({ length: Math.min(width + 1, size) }, (_, place) =>
        shuffledPlace(mix(seed, start), place, size),
      );
      return ellipsoidOf(pick(sample, few));
    }),
  ];
  const best = (estimates: Ellipsoid[], on: View, steps: number): Ellipsoid[] =>
    estimates
      .map((estimate) => (watch(), concentrate(on, estimate, steps)))
      .sort((first, second) => first.precision.logDeterminant - second.precision.logDeterminant);
  const finalists = best(best(starts, sample, 3).slice(0, FINALISTS), sample, MOST_STEPS);
  return best(finalists.slice(0, 1), rows, MOST_STEPS)[0];
}
