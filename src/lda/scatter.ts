import { columnSquares } from '../kernels/columns';
import { addScaled, entryAt, rowOf, symmetricAt, tabulate, zeros, type Dense } from '../kernels/dense';
import { addProduct, lowerGram, product } from '../kernels/product';
import { copyOf, heightOf, pick, slice, transposed, viewOf, widthOf, type Indices, type View } from '../kernels/view';

/**
 * Sums of squares and products, R'R for residual rows R: the matrix's lower triangle, or R itself where
 * that is smaller. So wide data never need a features x features matrix.
 */
export type Scatter = { lower: Dense } | { residuals: View };

export function scatterOf(residuals: View): Scatter {
  return heightOf(residuals) < widthOf(residuals) ? { residuals } : { lower: lowerGram(transposed(residuals)) };
}

/** Adds factor · scatter to the lower triangle of `target`. */
export function addScatter(target: Dense, factor: number, scatter: Scatter): void {
  if ('lower' in scatter) return addScaled(target.data, factor, scatter.lower.data);
  const columns = transposed(scatter.residuals);
  addProduct(target, factor, columns, columns, { symmetric: true });
}

/** An update costs features² however few its rows, so rows are gathered up to this many. */
const GATHERED_ROWS = 128;

/** A running sum of scatters. */
export class ScatterSum {
  private readonly lower: Dense;
  private gathered: Dense | null = null;
  private rows = 0;

  constructor(features: number) {
    this.lower = zeros(features, features);
  }

  add(scatter: Scatter): void {
    if ('lower' in scatter || heightOf(scatter.residuals) > GATHERED_ROWS / 2)
      return addScatter(this.lower, 1, scatter);
    const { rows, columns, data } = copyOf(scatter.residuals);
    if (this.rows + rows > GATHERED_ROWS) this.total();
    (this.gathered ??= zeros(GATHERED_ROWS, columns)).data.set(data, this.rows * columns);
    this.rows += rows;
  }

  total(): Scatter {
    if (this.gathered && this.rows > 0) addScatter(this.lower, 1, { residuals: slice(this.gathered, 0, this.rows) });
    this.rows = 0;
    return { lower: this.lower };
  }
}

export function summedScatter(scatters: Scatter[], features: number): Scatter {
  const sum = new ScatterSum(features);
  for (const scatter of scatters) sum.add(scatter);
  return sum.total();
}

/** The sum of weight · scatter. */
export function weightedScatter(scatters: Scatter[], weights: number[], features: number): Scatter {
  const parts = scatters.flatMap((scatter) => ('residuals' in scatter ? [scatter.residuals] : []));
  const height = parts.reduce((total, part) => total + heightOf(part), 0);
  if (parts.length < scatters.length || height >= features) {
    const lower = zeros(features, features);
    scatters.forEach((scatter, index) => addScatter(lower, weights[index], scatter));
    return { lower };
  }
  const stacked = zeros(height, features);
  let top = 0;
  parts.forEach((part, index) => {
    const root = Math.sqrt(weights[index]);
    for (let row = 0; row < heightOf(part); row++)
      addScaled(rowOf(stacked, top++), root, copyOf(pick(part, [row])).data);
  });
  return { residuals: viewOf(stacked) };
}

const diagonals = new WeakMap<Scatter, Float64Array>();

/** Not to be written to: it is remembered, as from residuals it takes a pass over them. */
export function diagonalOf(scatter: Scatter): Float64Array {
  const diagonal =
    diagonals.get(scatter) ??
    ('residuals' in scatter
      ? columnSquares(scatter.residuals)
      : Float64Array.from({ length: scatter.lower.rows }, (_, index) => entryAt(scatter.lower, index, index)));
  diagonals.set(scatter, diagonal);
  return diagonal;
}

export function columnOf(scatter: Scatter, feature: number): Float64Array {
  if ('lower' in scatter)
    return tabulate(1, scatter.lower.rows, (_, other) => symmetricAt(scatter.lower, feature, other)).data;
  const columns = transposed(scatter.residuals);
  return product(pick(columns, [feature]), columns).data;
}

/** The whole symmetric matrix of the given features. */
export function matrixOf(scatter: Scatter, features: Indices): Dense {
  const size = features.length;
  if ('lower' in scatter)
    return tabulate(size, size, (row, column) => symmetricAt(scatter.lower, features[row], features[column]));
  const columns = transposed(pick(scatter.residuals, null, features));
  return product(columns, columns);
}

/** Each row of `vectors`, which has one column per given feature, times the scatter of those features. */
export function timesScatter(vectors: Dense, scatter: Scatter, features: Indices): Dense {
  if ('lower' in scatter) return product(vectors, matrixOf(scatter, features));
  const residuals = pick(scatter.residuals, null, features);
  return product(product(vectors, residuals), transposed(residuals));
}

/** The scatter of the projections on each row of `vectors`: V · S · V'. */
export function scatterAlong(vectors: Dense, scatter: Scatter, features: Indices): Dense {
  if ('lower' in scatter) return product(timesScatter(vectors, scatter, features), vectors);
  const projected = product(vectors, pick(scatter.residuals, null, features));
  return product(projected, projected);
}
