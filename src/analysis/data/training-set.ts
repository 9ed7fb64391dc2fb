import { Refusal } from '../../contract/notice';
import { sum } from '../../kernels/dense';
import { widthOf } from '../../kernels/view';
import { momentsOf, type KeepClassScatters, type Moments } from '../../lda/moments';
import type { RunContext } from '../../runtime/context';
import type { Transform } from '../../transforms/table';
import type { Folds } from './folds';
import { memorySource, type RowSource } from './row-source';
import type { Rows } from './rows';
import { checkLoadable, mayBeWide } from './size';
import { SUMMARIZE, SummarySum, type RowCounts } from './summarize';

/** Rows to fit to. Its counts and moments are worked out when first asked for. */
export interface TrainingSet {
  width: number;
  classNames: string[];
  keepClassScatters: KeepClassScatters;
  /** Null for class summaries, which have moments alone. */
  source: RowSource | null;
  counts(context: RunContext): Promise<RowCounts>;
  moments(context: RunContext): Promise<Moments>;
}

type Shape = Pick<TrainingSet, 'width' | 'classNames' | 'keepClassScatters'>;

export function sourceOf({ source }: Pick<TrainingSet, 'source'>): RowSource {
  if (!source) throw new Refusal('Class summaries hold no rows, which this needs.');
  return source;
}

/** `known` spares the passes for what is at hand already. */
export function trainingSetOf(
  { width, classNames, keepClassScatters }: Shape,
  source: RowSource | null,
  known: { counts?: RowCounts; moments?: Moments | null } = {},
): TrainingSet {
  let { counts, moments } = known;
  async function summarize(
    context: RunContext,
    keep: KeepClassScatters | null,
  ): Promise<ReturnType<SummarySum['total']>> {
    const summaries = new SummarySum(width, keep, classNames);
    await sourceOf(set).scan(context, SUMMARIZE, keep, (summary) => summaries.add(summary));
    return summaries.total(classNames);
  }
  async function takeMoments(context: RunContext): Promise<Moments> {
    const streams = !sourceOf(set).inMemory && !mayBeWide(sum((await set.counts(context)).ofClasses), width);
    const merged = streams && (await summarize(context, keepClassScatters)).moments;
    if (merged) return merged;
    const { values, classes } = await sourceOf(set).load(context);
    return momentsOf(values, classes, classNames.length, keepClassScatters);
  }
  const set: TrainingSet = {
    width,
    classNames,
    keepClassScatters,
    source,
    counts: async (context) => (counts ??= (await summarize(context, null)).counts),
    moments: async (context) => (moments ??= await takeMoments(context)),
  };
  return set;
}

export function memorySet(rows: Rows, keepClassScatters: KeepClassScatters): TrainingSet {
  const shape = { width: widthOf(rows.values), classNames: rows.classNames, keepClassScatters };
  return trainingSetOf(shape, memorySource(rows));
}

/** All rows of a training set, in memory. `purpose` names what needs them, for a refusal. */
export async function loadRows(context: RunContext, set: TrainingSet, purpose: string): Promise<Rows> {
  checkLoadable(sum((await set.counts(context)).ofClasses), set.width, purpose);
  return sourceOf(set).load(context);
}

/** A training set without one of its folds, which is again a training set. */
export function withoutOneFold(set: TrainingSet, folds: Folds, fold: number, moments?: Moments): TrainingSet {
  return trainingSetOf(set, sourceOf(set).without(folds, fold), { moments });
}

/** The same rows after some transforms. Where those change the width, `moments` tell the new one. */
export function transformedSet(set: TrainingSet, transforms: Transform[], moments?: Moments): TrainingSet {
  const shape = { ...set, width: moments?.means.columns ?? set.width };
  return { ...trainingSetOf(shape, set.source?.transformed(transforms) ?? null, { moments }), counts: set.counts };
}
