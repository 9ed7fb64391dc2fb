import { LIMITS } from '../../contract/limits';
import { Refusal, type Notice } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/options';
import { grouped } from '../../contract/phrases';
import type { DetectedSchema, Feature, Input, ReadReport } from '../../contract/reading';
import { fromRows, sum, tabulate } from '../../kernels/dense';
import { keepsPerClass, type KeepClassScatters, type Moments } from '../../lda/moments';
import { summedScatter } from '../../lda/scatter';
import type { RunContext } from '../../runtime/context';
import { describeReading, verifyPlan } from '../../table/diagnostics/verify';
import { planReading } from '../../table/infer/plan-reading';
import type { Plan } from '../../table/plan';
import type { Summaries } from '../../table/summaries';
import { sortClasses } from '../../table/values/natural-order';
import { FileReader } from './file-reader';
import { fileSource } from './row-source';
import { mayBeWide } from './size';
import { SUMMARIZE, SummarySum, type RowCounts } from './summarize';
import { memorySet, trainingSetOf, type TrainingSet } from './training-set';

/** The user's files, read once. */
export interface Dataset {
  inputs: Input[];
  options: ReadingOptions;
  trainingSet: TrainingSet;
  /** These three are the training set's own, at hand. */
  classNames: string[];
  counts: RowCounts;
  moments: Moments;
  /** One for each value of a row. */
  features: Feature[];
  label: string | null;
  group: string | null;
  reading: ReadReport;
  notices: Notice[];
}

type Contents = Omit<Dataset, 'inputs' | 'options'>;

/** A table of up to this many values (64 MB) is kept in memory. A larger one is read again for each pass. */
const KEPT_VALUES = 2 ** 23;

/** Lets the panel show its form beside any refusal. */
export function withSetup(error: unknown, setup: DetectedSchema): unknown {
  return error instanceof Refusal ? new Refusal(error.message, { setup, ...error.refused }) : error;
}

class TallAfterAll extends Error {}

/** A `wide` table is only counted, and kept in memory, from where its moments are then taken. */
async function firstPass(
  context: RunContext,
  plan: Plan,
  keep: KeepClassScatters,
  wide = mayBeWide(plan.estimatedRows, plan.features.length),
): Promise<{ reader: FileReader; summaries: SummarySum }> {
  const width = plan.features.length;
  const reader = new FileReader(plan, wide ? Infinity : KEPT_VALUES);
  const summaries = new SummarySum(width, wide ? null : keep);
  const source = fileSource(reader, { width, classNames: null, withheld: [] });
  try {
    await source.scan(context, SUMMARIZE, summaries.keep, (summary) => {
      summaries.add(summary);
      if (Math.min(summaries.rows, width) > LIMITS.shorterSide) {
        throw new Refusal(
          `There are ${grouped(width)} features and more than ${grouped(LIMITS.shorterSide)} rows. ` +
            `The smaller of the two can be at most ${grouped(LIMITS.shorterSide)}: use fewer features or fewer rows.`,
        );
      }
      if (wide && !mayBeWide(summaries.rows / 2, width)) throw new TallAfterAll();
    });
    return { reader, summaries };
  } catch (error) {
    if (error instanceof TallAfterAll) return firstPass(context, plan, keep, false);
    throw withSetup(error, plan.setup);
  }
}

async function readRows(context: RunContext, proposed: Plan, keepClassScatters: KeepClassScatters): Promise<Contents> {
  let { reader, summaries } = await firstPass(context, proposed, keepClassScatters);
  const corrected = await verifyPlan(proposed, reader.statistics);
  if (corrected) ({ reader, summaries } = await firstPass(context, corrected, keepClassScatters));
  const { features, label, group } = reader.plan;
  const shape = { width: features.length, classNames: sortClasses(summaries.labels), keepClassScatters };
  const { classNames } = shape;
  const source = fileSource(reader, { width: shape.width, classNames, withheld: [] });
  const { counts, moments: merged } = summaries.total(classNames);
  const moments = merged ?? (await memorySet(await source.load(context), keepClassScatters).moments(context));
  return {
    trainingSet: trainingSetOf(shape, source, { counts, moments }),
    classNames,
    counts,
    moments,
    features,
    label,
    group,
    ...describeReading(reader.plan, reader.statistics),
  };
}

function fromSummaries({ setup, features, classes }: Summaries): Contents {
  const classNames = sortClasses(classes.map(({ name }) => name));
  const sorted = classes.toSorted((first, second) => classNames.indexOf(first.name) - classNames.indexOf(second.name));
  const width = features.length;
  const ofClasses = sorted.map(({ count }) => count);
  const perClass = sorted.map(({ count, covariance }) => ({
    lower: tabulate(width, width, (row, column) =>
      covariance && column <= row ? (count - 1) * covariance[row][column] : 0,
    ),
  }));
  const within = summedScatter(perClass, width);
  const moments = { counts: ofClasses, means: fromRows(sorted.map(({ mean }) => mean)), within, perClass };
  const counts = { ofClasses, unknowns: 0, groups: new Map(), firstRanks: [] };
  const rows = sum(ofClasses);
  return {
    trainingSet: trainingSetOf({ width, classNames, keepClassScatters: 'always' }, null, { counts, moments }),
    classNames,
    counts,
    moments,
    features: features.map((name) => ({ name, column: name })),
    label: setup.columns.find(({ role }) => role === 'class')?.name ?? null,
    group: null,
    reading: { ...setup, classNames, rows, used: rows, unlabelled: 0, dropped: [], problems: [], problemCount: 0 },
    notices: [],
  };
}

export async function readDataset(
  context: RunContext,
  inputs: Input[],
  options: ReadingOptions,
  keep: KeepClassScatters,
): Promise<Dataset> {
  const plan = await planReading(inputs, options);
  return {
    inputs,
    options,
    ...(plan.kind === 'summaries' ? fromSummaries(plan) : await readRows(context, plan, keep)),
  };
}

/** Whether a dataset has a scatter for each class if, and only if, reading it anew would keep them. */
export function keepsAsAsked({ trainingSet, moments, classNames }: Dataset, keep: KeepClassScatters): boolean {
  const wanted = keepsPerClass(keep, classNames.length, trainingSet.width);
  return !trainingSet.source || wanted === (moments.perClass !== null);
}
