import { entryAt, fromRows, rowOf, sum, tabulate, type Dense } from '../kernels/dense';
import { lowerGram, product } from '../kernels/product';
import { centred, copyOf, heightOf, pick, slice, transposed, viewOf } from '../kernels/view';
import { cholesky, solveFactored } from '../lda/cholesky';
import { eigen } from '../lda/covariance';
import { betweenRows, grandMeanOf, type Moments } from '../lda/moments';
import { addScatter, matrixOf, scatterAlong, type Scatter } from '../lda/scatter';
import type { BaseTransform, TransformKind } from './transform';

/** Principal components, centred and not scaled. They replace all columns of a row. */
export interface Components extends BaseTransform {
  kind: 'pca';
  centre: number[];
  /** components x columns, each of unit length. */
  loadings: Dense;
  variances: number[];
  /** The mean variance in the directions that are left out. Only rows with missing values need it. */
  residualVariance: number;
}

/** Components with less than this share of the first one's variance are rounding. */
const NO_VARIANCE = 1e-13;

/** The total scatter's eigenvalues, and a function that gives its leading eigenvectors as rows. */
function decompose({ counts, means, within }: Moments, columns: number[]): [number[], (count: number) => Dense] {
  const between = copyOf(pick(betweenRows(counts, means, 1), null, columns));
  if ('lower' in within || heightOf(within.residuals) >= columns.length) {
    const total = matrixOf(within, columns);
    addScatter(total, 1, { residuals: viewOf(between) });
    const { values, vectors } = eigen(total);
    return [values, (count) => copyOf(slice(vectors, 0, count))];
  }
  const stacked = fromRows([...toViews(copyOf(pick(within.residuals, null, columns))), ...toViews(between)]);
  const { values, vectors } = eigen(lowerGram(stacked));
  const mix = (count: number): Dense =>
    tabulate(count, stacked.rows, (component, row) => entryAt(vectors, component, row) / Math.sqrt(values[component]));
  return [values, (count) => product(mix(count), transposed(stacked))];
}

const toViews = (matrix: Dense): Float64Array[] => Array.from({ length: matrix.rows }, (_, row) => rowOf(matrix, row));

/** At most `most` components of the given columns. */
export function fitComponents(moments: Moments, columns: number[], most: number): Components {
  const [values, leading] = decompose(moments, columns);
  const count = Math.min(most, values.filter((value) => value > NO_VARIANCE * values[0]).length);
  const variances = values.map((value) => Math.max(value, 0) / (sum(moments.counts) - 1));
  const mean = grandMeanOf(moments.counts, moments.means);
  return {
    kind: 'pca',
    columns,
    centre: columns.map((column) => mean[column]),
    loadings: leading(count),
    variances: variances.slice(0, count),
    residualVariance: Math.max(
      sum(variances.slice(count)) / Math.max(columns.length - count, 1),
      NO_VARIANCE * variances[0],
    ),
  };
}

/** The moments of the components, without the rows. */
export function momentsOfComponents({ columns, centre, loadings }: Components, moments: Moments): Moments {
  const along = (scatter: Scatter): Scatter => ({ lower: scatterAlong(loadings, scatter, columns) });
  return {
    counts: moments.counts,
    means: product(centred(pick(moments.means, null, columns), Float64Array.from(centre)), loadings),
    within: along(moments.within),
    perClass: moments.perClass?.map(along) ?? null,
  };
}

/** The expected components given the values that are there, as in probabilistic PCA (Tipping and Bishop, 1999). */
function expectedScores({ loadings, variances, residualVariance }: Components, offsets: Float64Array): Float64Array {
  const present = [...offsets.keys()].filter((place) => !Number.isNaN(offsets[place]));
  const seen = pick(loadings, null, present);
  const system = lowerGram(seen);
  variances.forEach((variance, at) => (system.data[at * (system.rows + 1)] += residualVariance / variance));
  const projected = product(fromRows([present.map((place) => offsets[place])]), seen).data;
  return solveFactored(cholesky(system, 0).factor, projected);
}

export const components: TransformKind<Components> = {
  apply(transform, rows) {
    const offsets = centred(pick(rows, null, transform.columns), Float64Array.from(transform.centre));
    const scores = product(offsets, transform.loadings);
    for (let row = 0; row < scores.rows; row++) {
      if (Number.isNaN(entryAt(scores, row, 0)))
        rowOf(scores, row).set(expectedScores(transform, copyOf(pick(offsets, [row])).data));
    }
    return scores;
  },
};
