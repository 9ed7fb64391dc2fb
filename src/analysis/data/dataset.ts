import type { Notice } from '../../contract/notice';
import type { Feature, Input, ReadReport } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { fromRows, sum, tabulate } from '../../kernels/dense';
import { keepsPerClass, type KeepClassScatters, type Moments } from '../../lda/moments';
import { summedScatter } from '../../lda/scatter';
import type { RunContext } from '../../runtime/context';
import { describeReading } from '../../table/diagnostics/verify';
import { planReading } from '../../table/infer/plan-reading';
import type { Plan } from '../../table/plan';
import type { Summaries } from '../../table/summaries';
import { sortClasses } from '../../table/values/natural-order';
import { firstPass } from './first-pass';
import { fileSource } from './row-source';
import type { RowCounts } from './summarize';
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

async function readRows(context: RunContext, proposed: Plan, keepClassScatters: KeepClassScatters): Promise<Contents> {
  const { reader, summaries } = await firstPass(context, proposed, keepClassScatters);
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
    reading: {
      ...setup,
      classNames,
      rows,
      used: rows,
      unlabelled: 0,
      dropped: [],
      incomplete: { rows: 0, filled: false },
      problems: [],
      problemCount: 0,
    },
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
