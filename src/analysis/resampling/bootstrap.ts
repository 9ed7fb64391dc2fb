import type { Stability } from '../../contract/fitting';
import { CAPS } from '../../contract/limits';
import type { Settings } from '../../contract/settings';
import type { Dense } from '../../kernels/dense';
import { copyOf, slice } from '../../kernels/view';
import { matchAxes } from '../../lda/alignment';
import { standardizedAxes } from '../../lda/axes';
import type { Model } from '../../lda/methods/table';
import { drawn, mix } from '../../lda/shuffle';
import type { RunContext } from '../../runtime/context';
import { indexedJob, mapIndices } from '../../runtime/job';
import { columnsNeeded, splitTransforms } from '../../transforms/table';
import { largest } from '../../transforms/top';
import type { Dataset } from '../data/dataset';
import { groupAt, labelledRows, pickRows, type Rows } from '../data/rows';
import { loadRows, memorySet } from '../data/training-set';
import { fit, type Fit, type FitSpec } from '../fit/fit';
import { showFit } from '../fit/shown';
import { keepFor } from './cross-validate';

interface Resampling {
  rows: Rows;
  spec: FitSpec;
  byGroup: boolean;
  /** The columns that get intervals, and the full fit's centroids, classes x axes. */
  columns: number[];
  centroids: Dense;
}

interface Replicate {
  /** axes x columns; null for an axis that the replicate lacks. */
  standardized: (number[] | null)[];
  structure: (number[] | null)[];
  selected: number[];
}

/** For each class, its rows singly or its groups. A group with several classes goes with that of its first row. */
function unitsOf(rows: Rows, byGroup: boolean): number[][][] {
  const units = new Map<string | number, number[]>();
  rows.classes.forEach((_, row) => {
    const key = byGroup ? groupAt(rows, row) : row;
    if (!units.get(key)?.push(row)) units.set(key, [row]);
  });
  const strata = rows.classNames.map((): number[][] => []);
  for (const unit of units.values()) strata[rows.classes[unit[0]]].push(unit);
  return strata;
}

export const BOOTSTRAP = indexedJob('bootstrap', ({ rows, spec, byGroup, columns, centroids }: Resampling, context) => {
  const strata = unitsOf(rows, byGroup);
  return async (index): Promise<Replicate> => {
    const picked = strata.flatMap((units, stratum) => {
      const seed = mix(mix(spec.seed, index), stratum);
      return units.flatMap((_, draw) => units[drawn(seed, draw, units.length)]);
    });
    const fitted = await fit(context, memorySet(pickRows(rows, picked), keepFor(spec)), spec);
    const features = [...new Set([...columnsNeeded(fitted.transforms, fitted.model.features), ...columns])].sort(
      (first, second) => first - second,
    );
    const { model: shown, within } = showFit(fitted, spec, features);
    // Repeated rows can make a class's own covariance singular. It still counts in the pooled axes.
    const model = { ...shown, counts: fitted.moments.counts };
    const { standardized, structure } = standardizedAxes(model, within);
    const placeOf = new Map(features.map((column, place) => [column, place]));
    const matches = matchAxes(model.axes.centroids, centroids, model.counts);
    const aligned = (byAxis: number[][]): (number[] | null)[] =>
      matches.map(
        (match) => match && columns.map((column) => match.sign * byAxis[match.axis][placeOf.get(column) ?? 0]),
      );
    return {
      standardized: aligned(standardized),
      structure: aligned(structure),
      selected: selectedColumns(fitted) ?? [],
    };
  };
});

/** The columns that were chosen by their classes; null where none were. */
function selectedColumns({ transforms, model, selection, top }: Fit): number[] | null {
  return selection && !splitTransforms(transforms)[1] ? model.features : top;
}

/** The 2.5% and 97.5% points, interpolated as R's `quantile` does. */
function percentiles(values: number[]): [number, number] {
  const sorted = Float64Array.from(values).sort();
  const at = (share: number): number => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)] ?? 0;
    return below + (place % 1) * ((sorted[Math.ceil(place)] ?? 0) - below);
  };
  return [at(0.025), at(0.975)];
}

/** Refits to rows drawn within their classes, with any tuned settings as they were chosen. */
export async function bootstrap(
  context: RunContext,
  dataset: Dataset,
  fitted: Fit,
  { shown, importance }: { shown: Model; importance: number[] },
  { bootstrap: count, byRow }: Settings,
): Promise<Stability> {
  const rows = labelledRows(await loadRows(context, dataset.trainingSet, 'The bootstrap'));
  const byGroup = dataset.group !== null && !byRow;
  const features = largest(Float64Array.from(importance), [...importance.keys()], CAPS.intervalFeatures).sort(
    (first, second) => first - second,
  );
  const centroids = copyOf(slice(shown.axes.centroids, 0, Infinity, 0, CAPS.intervalAxes));
  const input = {
    rows,
    spec: fitted.chosen,
    byGroup,
    columns: features.map((place) => shown.features[place]),
    centroids,
  };
  const replicates = await mapIndices(
    context,
    BOOTSTRAP,
    input,
    count,
    count * rows.classes.length * dataset.features.length > 5e6,
  );

  const intervals = (key: 'standardized' | 'structure'): [number, number][][] =>
    Array.from({ length: centroids.columns }, (_, axis) => {
      const draws = replicates.map((replicate) => replicate[key][axis]).filter((draw) => draw !== null);
      return features.map((_, place) => percentiles(draws.map((draw) => draw[place])));
    });
  const times = new Float64Array(dataset.features.length);
  for (const { selected } of replicates) for (const column of selected) times[column]++;
  const often = largest(
    times,
    [...times.keys()].filter((column) => times[column] > 0),
    CAPS.intervalFeatures,
  );
  return {
    replicates: count,
    byGroup,
    features,
    standardized: intervals('standardized'),
    structure: intervals('structure'),
    selected:
      selectedColumns(fitted) &&
      often.map((column) => ({ feature: dataset.features[column].name, share: times[column] / count })),
  };
}
