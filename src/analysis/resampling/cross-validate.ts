import { sum } from '../../kernels/dense';
import { needsClassScatters } from '../../lda/fit';
import { mapPrecisions, methodOf } from '../../lda/methods/table';
import type { PrecisionFactor } from '../../lda/model';
import type { KeepClassScatters } from '../../lda/moments';
import type { RunContext } from '../../runtime/context';
import { indexedJob, mapIndices } from '../../runtime/job';
import { momentsWithoutEachFold } from '../data/fold-moments';
import type { Folds } from '../data/folds';
import { sharedValues } from '../data/keep';
import type { Rows } from '../data/rows';
import { checkMatrices, mayBeWide } from '../data/size';
import { loadRows, memorySet, sourceOf, withoutOneFold, type TrainingSet } from '../data/training-set';
import { fit, loadsRows, scansRows, type FitSpec } from '../fit/fit';
import type { FoldFit, HeldOut } from '../predict/predict';
import { foldsOf, type ValidationPlan } from './plan';

/** Merging the other folds' moments takes folds² steps; beyond this many folds, refitting from the rows is quicker. */
const MOST_MERGED_FOLDS = 100;
/** With fewer multiplications than this, starting threads costs more than it saves. */
const POOL_PRODUCTS = 3e9;
const SHARED_VALUES = 10_000;

/** Each thread needs every fold's model, so a large covariance goes to shared memory. */
function shared(precision: PrecisionFactor): PrecisionFactor {
  const { factors } = precision;
  if (factors.data.length < SHARED_VALUES) return precision;
  const data = sharedValues(factors.data.length);
  data.set(factors.data);
  return { ...precision, factors: { ...factors, data } };
}

async function fitFold(context: RunContext, set: TrainingSet, spec: FitSpec): Promise<FoldFit> {
  const { transforms, model, singularClasses, searched } = await fit(context, set, spec);
  return { transforms, model: mapPrecisions(model, shared), singularClasses, searched };
}

/** A fit that is only validated needs no more scatters than its method does. */
export function keepFor(spec: FitSpec): KeepClassScatters {
  return needsClassScatters(spec) ? 'always' : 'never';
}

export const REFIT = indexedJob(
  'refit',
  ({ rows, folds, spec }: { rows: Rows; folds: Folds; spec: FitSpec }, context) => {
    const set = memorySet(rows, keepFor(spec));
    return (fold) => fitFold(context, withoutOneFold(set, folds, fold), spec);
  },
);

const refitsFromRows = (spec: FitSpec, rows: number, width: number, folds: number): boolean =>
  loadsRows(spec) || mayBeWide(rows, width) || folds > MOST_MERGED_FOLDS;

/** Whether refitting is enough work for the pool. */
export function refitsOnThreads(spec: FitSpec, rows: number, width: number, folds: number): boolean {
  const fits = folds * (spec.robust || spec.fill ? 500 : (spec.search?.grid.length ?? 0) * 5 + 1);
  return refitsFromRows(spec, rows, width, folds) && fits * rows * width * Math.min(rows, width) > POOL_PRODUCTS;
}

function checkSize({ width, classNames }: TrainingSet, rows: number, spec: FitSpec, folds: number): void {
  const classes = classNames.length;
  const each = mayBeWide(rows, width)
    ? methodOf(spec).sizeWhenWide({
        rows,
        features: width,
        classes,
        shrunk: spec.shrinkage !== 0 || spec.top !== null || spec.pca !== null,
      }) + (spec.fill ? rows * width : 0)
    : (needsClassScatters(spec) ? classes : 1) * width ** 2;
  checkMatrices(folds * each, width, 'each fold');
}

async function fitFromMoments(context: RunContext, set: TrainingSet, spec: FitSpec, folds: Folds): Promise<FoldFit[]> {
  // Each fold has transforms of its own, and so moments of its own.
  const momentsWithout = spec.transforms.length === 0 ? await momentsWithoutEachFold(context, set, folds) : undefined;
  const fitWithout = async (fold: number): Promise<FoldFit> => {
    const progress = { ...context, advance: (): void => context.advance(fold / folds.count) };
    return fitFold(progress, withoutOneFold(set, folds, fold, momentsWithout?.(fold)), spec);
  };
  const fits: Promise<FoldFit>[] = [];
  for (let fold = 0; fold < folds.count; fold++) {
    fits.push(fitWithout(fold));
    // A fit under way has a matrix for each class, so the folds go side by side only to share passes over the files.
    if (!scansRows(spec) || sourceOf(set).inMemory) await fits[fold];
  }
  await Promise.allSettled(fits);
  return Promise.all(fits);
}

/** Makes whatever fits it takes to predict each row of a training set without that row. */
export async function crossValidate(
  context: RunContext,
  set: TrainingSet,
  spec: FitSpec,
  plan: ValidationPlan,
): Promise<HeldOut> {
  if (plan.closedForm) return 'closed form';
  const counts = await set.counts(context);
  const size = sum(counts.ofClasses);
  const folds = foldsOf(counts, set.classNames, plan);
  checkSize(set, size, spec, folds.count);
  if (!refitsFromRows(spec, size, set.width, folds.count))
    return { folds, fits: await fitFromMoments(context, { ...set, keepClassScatters: keepFor(spec) }, spec, folds) };
  const rows = await loadRows(context, set, 'Refitting for each fold');
  const parallel = refitsOnThreads(spec, size, set.width, folds.count);
  return { folds, fits: await mapIndices(context, REFIT, { rows, folds, spec }, folds.count, parallel) };
}
