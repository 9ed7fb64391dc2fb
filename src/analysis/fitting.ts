import { LIMITS } from '../contract/limits';
import { Refusal } from '../contract/notice';
import { grouped } from '../contract/phrases';
import { sum } from '../kernels/dense';
import { draftFit, finishFit, needsClassScatters, standardizerOf, type Draft, type Fit, type Recipe } from '../lda/fit';
import { MomentSum, type PerClass } from '../lda/moments';
import type { Block } from '../table/read/block';
import type { Folds } from './folds';
import { checkMatrices, columnsOf, mayBeWide, type Labelled } from './labelled';
import type { RowSource } from './rows/source';
import { foldFitOf, refit, type FoldFit } from './tasks/fold-fits';
import type { Work } from '../runtime/context';

/** Merging the other folds' moments takes folds² steps; beyond this many folds, refitting from the rows is quicker. */
const MOST_MERGED_FOLDS = 100;
/** With fewer multiplications than this, starting threads costs more than it saves. */
const POOL_PRODUCTS = 3e9;

export function sourceOf({ source }: Labelled): RowSource {
  if (!source) throw new Refusal('Class summaries hold no rows, which this needs.');
  return source;
}

export function holdRows(work: Work, labelled: Labelled, purpose: string): Promise<Block> {
  const rows = sum(labelled.moments.counts);
  if (rows * labelled.width > LIMITS.heldCells && !mayBeWide(rows, labelled.width)) {
    throw new Refusal(
      `${purpose} holds the table in memory, which is limited to ${grouped(LIMITS.heldCells)} values; this one has ${grouped(rows * labelled.width)}.`,
    );
  }
  return sourceOf(labelled).hold(work, labelled.classNames);
}

/** Finishes one draft, or one for each fold, with a single pass if their shrinkage needs it. */
async function finishAll<Kept>(
  work: Work,
  labelled: Labelled,
  drafts: Draft[],
  folds: Folds | null,
  keep: (fit: Fit) => Kept,
): Promise<Kept[]> {
  const standardizers = drafts.map(standardizerOf).filter((each) => each !== null);
  const powers = drafts.map(() => 0);
  if (standardizers.length > 0) {
    await sourceOf(labelled).pass(
      work.at('Estimating shrinkage'),
      'foldPowers',
      { ...columnsOf(labelled), folds, standardizers },
      (part) => part.forEach((value, index) => (powers[index] += value)),
    );
  }
  return drafts.map((draft, index) => {
    work.advance(index / drafts.length);
    return keep(finishFit(draft, powers[index]));
  });
}

export async function fitAll(work: Work, labelled: Labelled, recipe: Recipe): Promise<Fit> {
  const [fit] = await finishAll(work, labelled, [draftFit(labelled.moments, recipe)], null, (each) => each);
  return fit;
}

/** Whether refitting from the rows is enough work for the pool. */
export function refitsOnThreads({ width, moments }: Labelled, folds: number): boolean {
  const rows = sum(moments.counts);
  return (
    (mayBeWide(rows, width) || folds > MOST_MERGED_FOLDS) &&
    folds * rows * width * Math.min(rows, width) > POOL_PRODUCTS
  );
}

async function fitFromRows(
  work: Work,
  labelled: Labelled,
  recipe: Recipe,
  folds: Folds,
  wish: PerClass,
): Promise<FoldFit[]> {
  const block = await holdRows(work, labelled, 'Refitting for each row or group');
  const job = { ...columnsOf(labelled), folds, recipe, wish };
  const worthIt = refitsOnThreads(labelled, folds.count);
  const fits: FoldFit[] = [];
  for await (const fit of work.pool.turns({ block, name: 'refit', job }, folds.count, refit(job, block), worthIt))
    work.advance(fits.push(fit) / folds.count);
  return fits;
}

async function fitFromMoments(
  work: Work,
  labelled: Labelled,
  recipe: Recipe,
  folds: Folds,
  wish: PerClass,
): Promise<FoldFit[]> {
  const newSum = (): MomentSum => new MomentSum(labelled.width, wish);
  const order = [...labelled.classNames.keys()];
  const sums = Array.from({ length: folds.count }, newSum);
  await sourceOf(labelled).pass(work, 'foldMoments', { ...columnsOf(labelled), folds, wish }, (parts) =>
    parts.forEach((part, fold) => sums[fold].add(part)),
  );
  const ofFolds = sums.map((each) => each.moments(order));
  const draftWithout = (fold: number): Draft => {
    work.advance(fold / folds.count);
    const others = newSum();
    for (const moments of ofFolds.toSpliced(fold, 1)) others.add(moments);
    return draftFit(others.moments(order), recipe);
  };
  // A draft has a matrix for each class, so they are held together only to share the pass for shrinkage.
  const turns = [...ofFolds.keys()];
  if (recipe.shrinkage !== 'auto') return turns.map((fold) => foldFitOf(finishFit(draftWithout(fold))));
  return finishAll(work, labelled, turns.map(draftWithout), folds, foldFitOf);
}

/** A model for each fold from the other folds' rows alone: screening, selection and shrinkage are all redone. */
export function fitFolds(work: Work, labelled: Labelled, recipe: Recipe, folds: Folds): Promise<FoldFit[]> {
  const { width, classNames, moments } = labelled;
  const rows = sum(moments.counts);
  const wish = needsClassScatters(recipe) ? 'always' : 'never';
  const wide = mayBeWide(rows, width);
  // Each fold keeps its own matrices, or for wide data their equal in rows.
  const perFold =
    wish === 'always' && !wide ? classNames.length : recipe.method === 'qda' ? rows / width : classNames.length / width;
  checkMatrices(folds.count * Math.max(perFold, wide && recipe.shrinkage !== 0 ? 0 : 1), width, 'each fold');
  return (wide || folds.count > MOST_MERGED_FOLDS ? fitFromRows : fitFromMoments)(work, labelled, recipe, folds, wish);
}
