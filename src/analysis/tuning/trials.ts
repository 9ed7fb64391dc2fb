import type { Dense } from '../../kernels/dense';
import { gather, pick, viewOf, type View } from '../../kernels/view';
import { needsClassScatters, screenCandidates } from '../../lda/fit';
import { grandMeanOf, momentsOf, type Moments } from '../../lda/moments';
import { distancesByShrinkage, rowCoordinates, type Split } from '../../lda/shrinkage-path';
import type { RunContext } from '../../runtime/context';
import { rankByF } from '../../transforms/top';
import { pickRows, type Rows } from '../data/rows';
import { memorySet } from '../data/training-set';
import { fitFixed, type FixedSpec } from '../fit/fixed';
import { measure } from '../predict/measure';

/** The places of one inner fold's training rows and held-out rows. */
export interface InnerFold {
  training: Int32Array;
  test: Int32Array;
}

/** The held-out rows' squared distances to the classes under each of some settings. */
export type Trials = (fold: InnerFold) => Promise<Dense[]> | Dense[];

/** Beyond this many multiplications, one matrix of inner products serves all folds. */
const SHARED_PRODUCTS = 2e8;

const at = (values: Float64Array, places: number[]): Float64Array =>
  Float64Array.from(places, (place) => values[place]);

/** Any method, by a fit for each setting. */
export function fittedTrials(context: RunContext, rows: Rows, specs: FixedSpec[]): Trials {
  return async ({ training, test }) => {
    const set = memorySet(pickRows(rows, training), specs.some(needsClassScatters) ? 'always' : 'never');
    const distances: Dense[] = [];
    for (const spec of specs) {
      const fitted = await fitFixed(context, set, { ...spec, fill: false });
      distances.push(
        measure(fitted, pick(rows.values, test), { axes: Infinity, whole: false, mayLack: false }).distances.decisive,
      );
    }
    return distances;
  };
}

/** Plain LDA, with the work shared between settings. */
export function linearTrials({ values, classes, classNames }: Rows, specs: FixedSpec[]): Trials {
  const count = classes.length;
  const tops = [...new Set(specs.map(({ top }) => top))];
  const splitOf = (rows: View, { training, test }: InnerFold): Split => {
    const own = { training: pick(rows, training), classes: gather(classes, training), test: pick(rows, test) };
    return { ...own, moments: momentsOf(own.training, own.classes, classNames.length, 'never') };
  };
  const coordinatesOf = ({ counts, means }: Moments, features: number[], deviations: Float64Array): View =>
    viewOf(
      rowCoordinates(pick(values, null, features), at(grandMeanOf(counts, means), features), at(deviations, features)),
    );

  // The shared scale ignores the classes, so that it tells a fold nothing about its held-out rows' labels.
  let shared: View | undefined;
  function sharedCoordinates(): View {
    const moments = momentsOf(values, new Int32Array(count), 1, 'never');
    const { usable, deviations } = screenCandidates(moments, specs[0].candidates);
    return coordinatesOf(moments, usable, deviations);
  }

  return (fold) => {
    const split = splitOf(values, fold);
    const { usable, deviations } = screenCandidates(split.moments, specs[0].candidates);
    const ranked = tops.some((top) => top !== null)
      ? rankByF(split.moments, usable, Math.max(...tops.map(Number)))
      : [];
    const found = new Map<FixedSpec, Dense>();
    for (const top of tops) {
      const features = top === null ? usable : ranked.slice(0, top);
      const dimension = features.length;
      const own = specs.filter((spec) => spec.top === top);
      const shrinkages = own.map(({ shrinkage }) => shrinkage);
      const isShared = top === null && count ** 2 * dimension > SHARED_PRODUCTS;
      const distances =
        top === null && dimension > 2 * count
          ? distancesByShrinkage(
              splitOf(
                isShared ? (shared ??= sharedCoordinates()) : coordinatesOf(split.moments, features, deviations),
                fold,
              ),
              { features: [...Array(count).keys()], deviations: new Float64Array(count).fill(1), dimension },
              shrinkages,
            )
          : distancesByShrinkage(split, { features, deviations: at(deviations, features), dimension }, shrinkages);
      own.forEach((spec, place) => found.set(spec, distances[place]));
    }
    return specs.map((spec) => found.get(spec)!);
  };
}
