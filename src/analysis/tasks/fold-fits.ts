import { gather, pick } from '../../kernels/view';
import {
  draftFit,
  finishFit,
  fourthPowers,
  standardizerOf,
  type Fit,
  type Recipe,
  type Standardizer,
} from '../../lda/fit';
import type { Metric } from '../../lda/model';
import { detached, momentsOf, sortIntoBuckets, type Moments, type PerClass } from '../../lda/moments';
import type { Block } from '../../table/read/block';
import { foldsOfRows, withoutFold, type Folds } from '../folds';
import { sharedValues } from '../rows/keep';
import { rowReader, type Columns } from '../rows/usable';

const SHARED_VALUES = 10_000;

/** The moments of each fold's own rows. */
export function foldMoments(
  job: Columns & { folds: Folds; wish: PerClass },
): (block: Block, ordinal: number) => Moments[] {
  const read = rowReader(job);
  return (block, ordinal) => {
    const usable = read(block);
    const { order, starts } = sortIntoBuckets(foldsOfRows(job.folds, block, ordinal, usable), job.folds.count);
    return Array.from({ length: job.folds.count }, (_, fold) => {
      const rows = order.subarray(starts[fold], starts[fold + 1]);
      return detached(
        momentsOf(pick(usable.values, rows), gather(usable.classes, rows), job.classNames.length, job.wish),
      );
    });
  };
}

/** What automatic shrinkage needs of the rows: for the model of each fold, or without folds for the one model. */
export function foldPowers(
  job: Columns & { folds: Folds | null; standardizers: Standardizer[] },
): (block: Block, ordinal: number) => number[] {
  const read = rowReader(job);
  return (block, ordinal) => {
    const usable = read(block);
    const foldOfRow = job.folds && foldsOfRows(job.folds, block, ordinal, usable);
    return job.standardizers.map((standardizer, fold) =>
      fourthPowers(
        standardizer,
        usable.values,
        foldOfRow ? withoutFold(usable.classes, foldOfRow, fold) : usable.classes,
      ),
    );
  };
}

/** What is kept of the fit without one fold. */
export type FoldFit = Pick<Fit, 'model' | 'singularClasses'>;

/** Each thread needs every fold's model, so a large covariance is shared. */
function shared(metric: Metric | null): Metric | null {
  if (!metric || metric.factors.data.length < SHARED_VALUES) return metric;
  const data = sharedValues(metric.factors.data.length);
  data.set(metric.factors.data);
  return { ...metric, factors: { ...metric.factors, data } };
}

export function foldFitOf({ model, singularClasses }: Fit): FoldFit {
  const classMetrics = model.classMetrics?.map(shared) ?? null;
  return { model: { ...model, pooled: shared(model.pooled), classMetrics }, singularClasses };
}

/** The whole fit without one fold, from a block that holds all rows. */
export function refit(
  job: Columns & { folds: Folds; recipe: Recipe; wish: PerClass },
  block: Block,
): (fold: number) => FoldFit {
  const usable = rowReader(job)(block);
  const foldOfRow = foldsOfRows(job.folds, block, 0, usable);
  return (fold) => {
    const classes = withoutFold(usable.classes, foldOfRow, fold);
    const draft = draftFit(momentsOf(usable.values, classes, job.classNames.length, job.wish), job.recipe);
    const standardizer = standardizerOf(draft);
    return foldFitOf(finishFit(draft, standardizer ? fourthPowers(standardizer, usable.values, classes) : 0));
  };
}
