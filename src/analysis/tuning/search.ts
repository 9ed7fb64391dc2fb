import type { GridPoint } from '../../contract/fitting';
import { METHOD_TRAITS } from '../../contract/methods';
import { same } from '../../contract/same';
import { rowOf, zeros, type Dense } from '../../kernels/dense';
import { widthOf } from '../../kernels/view';
import { calibrationFactor } from '../../lda/calibration';
import { chooseTrial, scoreTrials } from '../../lda/choice';
import { evenlySpaced, mix } from '../../lda/shuffle';
import type { RunContext } from '../../runtime/context';
import { fitAsinh } from '../../transforms/asinh';
import { dealFolds, type Dealing } from '../data/folds';
import { numberGroups, pickRows, transformRows, type Rows } from '../data/rows';
import { memorySet } from '../data/training-set';
import type { FixedSpec } from '../fit/fixed';
import { isPlainLinear, withPoint } from './grid';
import { linearTrials } from './linear-trials';
import { fittedTrials, type InnerFold, splitByFold } from './trials';

/** An inner validation, which chooses among settings and calibrates the posteriors. */
export interface Search extends Pick<Dealing, 'byGroup' | 'contiguous'> {
  /** The first stays unless another is clearly better, or at all better where it is no `favourite`. */
  grid: GridPoint[];
  favourite: boolean;
  calibrate: boolean;
  /** What all the rows of each class weigh together, by priors and costs. */
  weights: number[];
}

export interface SearchResult {
  /** For each point of the grid. */
  errors: number[];
  chosen: number;
  folds: number;
  calibration?: number;
}

const FOLDS = 5;
/** The folds are dealt again, up to `MOST_DEALS` times, while that keeps the work small: few rows make a noisy choice. */
const [MOST_DEALS, SMALL_CELLS] = [3, 1_500_000];
/** More rows than this add little to the choice, so an even sample of them makes it. */
const MOST_ROWS = 10_000;
/** A rival must gain this many standard errors over the favourite. */
const CLEARLY = 1.5;
/** The log-like transform is not tried where it changes less than this share of the columns. */
const FEW_COLUMNS = 0.02;

async function innerFolds(
  context: RunContext,
  rows: Rows,
  search: Search,
  seed: number,
): Promise<{ count: number; deals: InnerFold[][] }> {
  const counts = await memorySet(rows, 'never').counts(context);
  const size = rows.classes.length;
  const count = Math.min(FOLDS, search.byGroup ? counts.groups.size : size);
  const length =
    search.contiguous || search.grid.length === 1
      ? 1
      : Math.min(MOST_DEALS, Math.ceil(SMALL_CELLS / (size * Math.max(size, widthOf(rows.values)))));
  const deals = Array.from({ length }, (_, deal) =>
    splitByFold(rows, dealFolds(counts, rows.classNames, { ...search, folds: count, seed: mix(seed, deal) })),
  );
  return { count, deals };
}

/** For each point, the held-out distances of all rows, deal after deal. */
async function tryGrid(
  context: RunContext,
  rows: Rows,
  spec: FixedSpec,
  grid: GridPoint[],
  deals: InnerFold[][],
): Promise<Dense[]> {
  const size = rows.classes.length;
  const distances = grid.map(() => zeros(deals.length * size, rows.classNames.length));
  const specs = grid.map((point) => ({ ...withPoint(spec, point), asinh: false }));
  for (const asinh of new Set(grid.map((point) => point.asinh))) {
    const points = [...grid.keys()].filter((point) => grid[point].asinh === asinh);
    const transforms = asinh ? [fitAsinh(rows.values, spec.numeric)] : [];
    if (asinh && transforms[0].columns.length <= FEW_COLUMNS * spec.numeric.length) {
      for (const point of points)
        distances[point] = distances[grid.findIndex((other) => same(other, { ...grid[point], asinh: false }))];
      continue;
    }
    const own = transformRows(rows, transforms);
    for (const isLinear of [true, false]) {
      const some = points.filter((point) => isPlainLinear(specs[point]) === isLinear);
      if (some.length === 0) continue;
      const theirs = some.map((point) => specs[point]);
      const trials = isLinear ? linearTrials(own, theirs) : fittedTrials(context, own, theirs);
      for (const [deal, folds] of deals.entries()) {
        for (const fold of folds) {
          context.advance(0);
          (await trials(fold)).forEach((found, place) =>
            fold.test.forEach((row, at) => rowOf(distances[some[place]], deal * size + row).set(rowOf(found, at))),
          );
        }
      }
    }
  }
  return distances;
}

/** `all` are prepared rows, each with a class. */
export async function runSearch(
  context: RunContext,
  all: Rows,
  spec: FixedSpec,
  search: Search,
): Promise<SearchResult> {
  const rows = pickRows(all, evenlySpaced(all.classes.length, MOST_ROWS));
  const { count: folds, deals } = await innerFolds(context, rows, search, spec.seed);
  const distances = await tryGrid(context, rows, spec, search.grid, deals);
  const scores = scoreTrials(distances, rows.classes, search.weights, METHOD_TRAITS[spec.method].hasPosteriors);
  const chosen = chooseTrial(
    scores,
    search.favourite ? CLEARLY : null,
    search.byGroup ? numberGroups(rows).groups : undefined,
  );
  return {
    errors: scores.map(({ error }) => error),
    chosen,
    folds,
    calibration: search.calibrate ? calibrationFactor(distances[chosen], rows.classes) : undefined,
  };
}
