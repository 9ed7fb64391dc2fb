import type { Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { stampAll } from '../io/unchanged';
import { arePartsOfOneTable } from '../layout/folders';
import { layOut } from '../layout/lay-out';
import type { Plan } from '../plan';
import { isSummaryHeader, readSummaries, type Summaries } from '../summaries';
import { InconclusiveSample } from './inconclusive';
import { planTable } from './plan-table';

/** How many times more is sampled before an inconclusive sample becomes a refusal. */
const LARGER_SAMPLE = 16;
/** Class summaries are taken from the sample itself, so it must have every row. */
const WHOLE_SAMPLE = 2 ** 10;

/** Decides how to read the files: first their layout, then the roles. */
export async function planReading(inputs: Input[], options: ReadingOptions): Promise<Plan | Summaries> {
  const requested = stampAll(inputs);
  for (let sampleScale = 1; ; sampleScale *= LARGER_SAMPLE) {
    const table = await layOut(inputs, options, sampleScale);
    if (isSummaryHeader(table.names))
      return readSummaries(table.coverage === 'all' ? table : await layOut(inputs, options, WHOLE_SAMPLE), options);
    try {
      const chosen = arePartsOfOneTable(table.previews) ? { classPerFile: false, ...options } : options;
      let plan = planTable(table, chosen);
      const { label } = plan;
      // The class is shown by its value labels, and only now is it known which column that is.
      if (label !== null && table.previews.some(({ coded }) => coded?.includes(label)))
        plan = planTable(await layOut(inputs, { ...options, label }, sampleScale), chosen);
      return { ...plan, options, requested };
    } catch (error) {
      if (!(error instanceof InconclusiveSample) || table.coverage === 'all' || sampleScale > 1) throw error;
    }
  }
}
