import type { Preparation, Tuning } from '../../contract/fitting';
import { CAPS } from '../../contract/limits';
import type { Result } from '../../contract/result';
import { isAbsent } from '../../contract/statistics';
import { sum, toRows } from '../../kernels/dense';
import { copyOf, pick } from '../../kernels/view';
import type { Moments } from '../../lda/moments';
import { diagonalOf, matrixOf } from '../../lda/scatter';
import { evenlySpaced } from '../../lda/shuffle';
import { splitTransforms } from '../../transforms/table';
import type { Dataset } from '../data/dataset';
import type { Fit, FitSpec } from '../fit/fit';
import { belowDetection } from '../fit/prepare';
import type { ShownFit } from '../fit/shown';
import type { HeldOut } from '../predict/predict';
import { stepsOf } from './steps';
import { testsOf } from './tests';
import { describeAxes, type AxesReport } from './weights';

/** Class means are plotted against the columns where there are this many, and thinned to the second number. */
const [LEAST_PROFILED, MOST_PROFILED] = [20, 2000];

function preparationOf(
  { features, moments }: Dataset,
  { stages, transforms, top, columnMoments, chosen }: Fit,
): Preparation | null {
  const [rowWise, components] = splitTransforms(transforms);
  if (transforms.length === 0 && !top) return null;
  const names = (columns: number[]): string[] => columns.map((column) => features[column].name);
  const described: Preparation['transforms'] = stages.map((stage) => ({
    name: stage.name,
    columns: stage.steps[0].columns.length,
    leftAlone:
      stage.steps[0].kind === 'log' ? names(chosen.numeric.filter((column) => stage.before.least[column] < 0)) : [],
    belowDetection: names(belowDetection(stage)),
  }));
  if (chosen.asinh)
    described.push({ name: 'asinh', columns: rowWise.at(-1)?.columns.length ?? 0, leftAlone: [], belowDetection: [] });
  const profiled = evenlySpaced(chosen.numeric.length, MOST_PROFILED).map((place) => chosen.numeric[place]);
  const profile = ({ means }: Moments): number[][] => toRows(copyOf(pick(means, null, profiled)));
  const explained = sum(components?.variances ?? []);
  return {
    transforms: described,
    top: top && names(top),
    components: components
      ? {
          count: components.loadings.rows,
          share:
            explained /
            (explained + components.residualVariance * (components.columns.length - components.loadings.rows)),
        }
      : null,
    profiles:
      stages.length > 0 && profiled.length >= LEAST_PROFILED
        ? { columns: names(profiled), before: profile(moments), after: profile(columnMoments) }
        : null,
  };
}

function selectionOf({ features }: Dataset, { selection, chosen: { stepwise, pca } }: Fit): Result['selection'] {
  if (!selection || !stepwise) return null;
  const named = <Entry extends { feature: number }>(entry: Entry): Omit<Entry, 'feature'> & { feature: string } => ({
    ...entry,
    feature: pca ? `PC${entry.feature + 1}` : features[entry.feature].name,
  });
  const { selected, notEntered } = selection.standings();
  const best = notEntered.sort((first, second) => (second.f ?? -1) - (first.f ?? -1)).slice(0, CAPS.describedFeatures);
  return { ...stepwise, steps: selection.steps.map(named), selected: selected.map(named), notEntered: best.map(named) };
}

function spreadsOf(
  { counts, perClass }: Moments,
  { model: { features }, within }: ShownFit,
): Pick<Result, 'classDeviations' | 'correlations'> {
  if (features.length > CAPS.describedFeatures) return { classDeviations: null, correlations: null };
  const products = toRows(matrixOf(within, features));
  return {
    classDeviations:
      perClass?.map((scatter, index) =>
        counts[index] > 1
          ? features.map((feature) => Math.sqrt(Math.max(diagonalOf(scatter)[feature], 0) / (counts[index] - 1)))
          : null,
      ) ?? null,
    correlations: products.map((row, first) =>
      row.map((value, second) =>
        first === second ? 1 : value / Math.sqrt(row[first]) / Math.sqrt(products[second][second]) || 0,
      ),
    ),
  };
}

export type FitReport = AxesReport &
  Pick<
    Result,
    | 'features'
    | 'preparation'
    | 'selection'
    | 'classDeviations'
    | 'correlations'
    | 'tests'
    | 'wilksLambda'
    | 'steps'
    | 'method'
    | 'blend'
    | 'shrinkage'
    | 'automaticShrinkage'
    | 'calibration'
    | 'fewRows'
  >;

/** All that a Result says of a fit, whatever the decision rule. */
export function describeFit(dataset: Dataset, fitted: Fit, shown: ShownFit, fewRows: boolean): FitReport {
  const { model, chosen, columnMoments } = fitted;
  const tests = testsOf(fitted, shown.model, dataset);
  return {
    features: shown.model.features.map((feature) => dataset.features[feature].name),
    preparation: preparationOf(dataset, fitted),
    fewRows,
    calibration: fitted.searched?.calibration ?? null,
    method: model.method,
    blend: chosen.blend,
    shrinkage: model.shrinkage,
    automaticShrinkage: chosen.shrinkage === 'auto',
    selection: selectionOf(dataset, fitted),
    ...describeAxes(fitted, shown, chosen, fewRows),
    ...spreadsOf(columnMoments, shown),
    wilksLambda: isAbsent(tests.axes) ? null : tests.axes[0].wilksLambda,
    tests,
    steps: stepsOf(shown, columnMoments),
  };
}

export function tuningOf({ search }: FitSpec, { searched }: Fit, heldOut: HeldOut): Tuning | null {
  if (!search || !searched || search.grid.length === 1) return null;
  const fits = typeof heldOut === 'object' ? heldOut.fits : [];
  const winsOf = (point: number): number => fits.filter((fit) => fit.searched?.chosen === point).length;
  return {
    tried: search.grid.map((point, at) => ({ ...point, error: searched.errors[at], wins: winsOf(at) })),
    chosen: searched.chosen,
    innerFolds: searched.folds,
  };
}
