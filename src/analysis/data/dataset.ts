import type { Notice } from '../../contract/notice';
import type { Feature, Input, ReadReport } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { fromRows, rowOf, sum, tabulate } from '../../kernels/dense';
import { copyOf, pick, viewOf } from '../../kernels/view';
import { keepsPerClass, sortIntoBuckets, type KeepClassScatters, type Moments } from '../../lda/moments';
import { summedScatter } from '../../lda/scatter';
import type { RunContext } from '../../runtime/context';
import { describeReading } from '../../table/diagnostics/verify';
import { planReading } from '../../table/infer/plan-reading';
import type { Plan } from '../../table/plan';
import type { Summaries } from '../../table/summaries';
import { sortClasses } from '../../table/values/natural-order';
import { meansOf, summarizeColumns } from '../../transforms/transform';
import { firstPass } from './first-pass';
import { fileSource, type FileSource } from './row-source';
import { checkWeighted, type Rows } from './rows';
import type { RowCounts } from './summarize';
import { memorySet, trainingSetOf, type TrainingSet } from './training-set';

/** The user's files, read once. */
export interface Dataset {
  inputs: Input[];
  options: ReadingOptions;
  trainingSet: TrainingSet;
  /** The training set's source, with the rows that it leaves out. Null for class summaries. */
  source: FileSource | null;
  /** The training set's own, at hand. In these moments a missing value stands at its class's mean, so no fit uses them. */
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

/** Filled in like this, a column is constant within the classes only if the values that it has are. */
function withClassMeans(rows: Rows): Rows {
  const values = copyOf(rows.values);
  const { order, starts } = sortIntoBuckets(rows.classes, rows.classNames.length);
  const columns = [...Array(values.columns).keys()];
  const overall = meansOf(summarizeColumns(values), columns);
  rows.classNames.forEach((_, index) => {
    const members = order.subarray(starts[index], starts[index + 1]);
    const summary = summarizeColumns(copyOf(pick(values, members)));
    const means = meansOf(summary, columns).map((mean, column) =>
      summary.counts[column] > 0 ? mean : overall[column],
    );
    for (const row of members)
      rowOf(values, row).forEach((value, column, own) => Number.isNaN(value) && (own[column] = means[column]));
  });
  return { ...rows, values: viewOf(values) };
}

async function readRows(context: RunContext, proposed: Plan, keepClassScatters: KeepClassScatters): Promise<Contents> {
  const { reader, summaries } = await firstPass(context, proposed, keepClassScatters);
  const { features, label, group } = reader.plan;
  const shape = { width: features.length, classNames: sortClasses(summaries.labels), keepClassScatters };
  const { classNames } = shape;
  const source = fileSource(reader, { width: shape.width, classNames, withheld: [] });
  const { counts, moments: merged } = summaries.total(classNames);
  if (reader.plan.setup.columns.some(({ role }) => role === 'weight')) checkWeighted(sum(counts.ofClasses));
  const loaded = async (): Promise<Rows> => {
    const rows = await source.load(context);
    return rows.block.incomplete && reader.plan.keepsIncomplete ? withClassMeans(rows) : rows;
  };
  const moments = merged ?? (await memorySet(await loaded(), keepClassScatters).moments(context));
  return {
    trainingSet: trainingSetOf(shape, source, { counts, moments }),
    source,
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
    source: null,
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
      merges: [],
      skippedLines: [],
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
