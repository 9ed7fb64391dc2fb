import type { TransformName } from '../../contract/options';
import { copyOf, viewOf } from '../../kernels/view';
import type { RunContext } from '../../runtime/context';
import { fillMissing } from '../../transforms/fill';
import { ROW_WISE } from '../../transforms/row-wise';
import type { Transform } from '../../transforms/table';
import { addSummary, emptySummary, summarizeColumns, type ColumnSummary } from '../../transforms/transform';
import { labelledRows, type RowJob } from '../data/rows';
import { loadRows, memorySet, sourceOf, transformedSet, type TrainingSet } from '../data/training-set';

/** What is done to training rows before their classes play any part. */
export interface PrepareSpec {
  transforms: TransformName[];
  window: number;
  /** The columns that transforms may change. */
  numeric: number[];
  /** Training rows have missing values. */
  fill: boolean;
}

export interface Prepared {
  set: TrainingSet;
  /** Each transform that was asked for, with its fitted steps and what the first of them saw. */
  stages: { name: TransformName; steps: Transform[]; before: ColumnSummary }[];
}

export const COLUMN_SUMMARY: RowJob<null, ColumnSummary> = {
  name: 'column summary',
  start: () => (rows) => summarizeColumns(copyOf(labelledRows(rows).values)),
};

async function columnSummaryOf(context: RunContext, set: TrainingSet): Promise<ColumnSummary> {
  const total = emptySummary(set.width);
  await sourceOf(set).scan(context, COLUMN_SUMMARY, null, (part) => addSummary(total, part));
  return total;
}

/** Fits the row-wise transforms, which keep a file streaming, and then fills in missing values. */
export async function prepare(context: RunContext, raw: TrainingSet, spec: PrepareSpec): Promise<Prepared> {
  let set = raw;
  const stages: Prepared['stages'] = [];
  for (const name of spec.transforms) {
    const [steps, summaries]: [Transform[], ColumnSummary[]] = [[], []];
    for (const fitStep of ROW_WISE[name]) {
      summaries.push(await columnSummaryOf(context, set));
      steps.push(fitStep(summaries[steps.length], spec.numeric, spec.window, steps.at(-1)));
      set = transformedSet(set, steps.slice(-1));
    }
    stages.push({ name, steps, before: summaries[0] });
  }
  if (!spec.fill) return { set, stages };
  const rows = labelledRows(await loadRows(context, set, 'Filling in missing values'));
  return { set: memorySet({ ...rows, values: viewOf(fillMissing(rows.values)) }, set.keepClassScatters), stages };
}

/** For each stage that takes logarithms, the columns with zeros, whose stand-in is learned from the rows. */
export function belowDetection({ steps: [first], before }: Prepared['stages'][number]): number[] {
  return first.kind === 'log' ? first.columns.filter((column) => before.least[column] === 0) : [];
}
