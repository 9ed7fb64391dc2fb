import { columnSquares } from '../kernels/columns';
import { entryAt, tabulate, zeros, type Dense } from '../kernels/dense';
import { centred, copyOf, pick, viewOf, type View } from '../kernels/view';
import { cholesky, invertLower } from '../lda/cholesky';
import { marginalsOf, missingPlaces, timesPrecision, type Marginal } from '../lda/marginal';
import type { PrecisionFactor } from '../lda/model';
import { momentsOf } from '../lda/moments';
import { addScatter } from '../lda/scatter';
import { isFlat } from '../lda/screening';
import { evenlySpaced } from '../lda/shuffle';
import { meansOf, summarizeColumns } from './transform';

/** With more features than this, or fewer than two rows for each, a missing value becomes its column's mean. */
const MOST_REGRESSED = 100;
/** The covariance is estimated from this many rows at most, evenly spaced. */
const SAMPLE_ROWS = 2000;
const ITERATIONS = 8;
/** Keeps the covariance of standardized columns invertible. */
const RIDGE = 1e-3;

/** A normal distribution of standardized rows. */
interface Normal {
  mean: Float64Array;
  marginal: (missing: number[]) => Marginal;
  precision: PrecisionFactor;
}

/** Moves each missing value to its expected value given the others. `each` hears of every incomplete row. */
function impute(
  rows: Dense,
  missing: number[][],
  normal: Normal,
  each?: (places: number[], marginal: Marginal) => void,
): void {
  const gradients = timesPrecision(centred(rows, normal.mean), normal.precision);
  missing.forEach((places, row) => {
    if (places.length === 0) return;
    const marginal = normal.marginal(places);
    const steps = marginal.solve(Float64Array.from(places, (place) => entryAt(gradients, row, place)));
    places.forEach((place, at) => (rows.data[row * rows.columns + place] -= steps[at]));
    each?.(places, marginal);
  });
}

/** The EM algorithm (Dempster, Laird and Rubin, 1977), from rows whose missing values stand at their means. */
function estimateNormal(rows: Dense, missing: number[][]): Normal {
  const width = rows.columns;
  let unexplained = zeros(width, width);
  for (const places of missing) for (const place of places) unexplained.data[place * (width + 1)]++;
  for (let iteration = 0; ; iteration++) {
    const { means, within } = momentsOf(viewOf(rows), new Int32Array(rows.rows), 1, 'never');
    addScatter(unexplained, 1, within);
    const covariance = tabulate(
      width,
      width,
      (row, column) => entryAt(unexplained, row, column) / rows.rows + (row === column ? RIDGE : 0),
    );
    const precision = { factors: invertLower(cholesky(covariance, 0).factor), diagonal: null, logDeterminant: 0 };
    const normal = { mean: means.data, precision, marginal: marginalsOf(precision) };
    if (iteration === ITERATIONS) return normal;
    const rowsOf = new Map<Marginal, [places: number[], rows: number]>();
    impute(rows, missing, normal, (places, marginal) =>
      rowsOf.set(marginal, [places, 1 + (rowsOf.get(marginal)?.[1] ?? 0)]),
    );
    unexplained = zeros(width, width);
    for (const [marginal, [places, count]] of rowsOf) {
      for (const [at, place] of places.entries()) {
        const conditional = marginal.solve(Float64Array.from(places, (_, other) => Number(other === at)));
        places.forEach((other, index) => (unexplained.data[place * width + other] += count * conditional[index]));
      }
    }
  }
}

/**
 * Training rows with their missing values filled in by regression on each row's other values. The classes play no
 * part, so filling cannot create a separation.
 */
export function fillMissing(values: View): Dense {
  const rows = copyOf(values);
  const { columns: width, data } = rows;
  const summary = summarizeColumns(rows);
  const means = meansOf(summary, [...summary.sums.keys()]);
  const missing = missingPlaces(rows);
  missing.forEach((places, row) => places.forEach((place) => (data[row * width + place] = means[place])));
  if (width > MOST_REGRESSED || rows.rows < 2 * width) return rows;

  const squares = columnSquares(centred(rows, Float64Array.from(means)));
  const deviations = squares.map((total, column) => Math.sqrt(total / Math.max(summary.counts[column], 1)));
  const varies = (column: number): boolean =>
    !isFlat(deviations[column], means[column]) && deviations[column] < Infinity;
  const standardized = tabulate(rows.rows, width, (row, column) =>
    varies(column) ? (entryAt(rows, row, column) - means[column]) / deviations[column] : 0,
  );
  const sampled = evenlySpaced(rows.rows, SAMPLE_ROWS);
  const normal = estimateNormal(
    copyOf(pick(standardized, sampled)),
    sampled.map((row) => missing[row]),
  );
  impute(standardized, missing, normal);
  missing.forEach((places, row) => {
    for (const place of places.filter(varies))
      data[row * width + place] += deviations[place] * entryAt(standardized, row, place);
  });
  return rows;
}
