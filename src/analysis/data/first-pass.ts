import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import type { DetectedSchema } from '../../contract/reading';
import type { KeepClassScatters } from '../../lda/moments';
import type { RunContext } from '../../runtime/context';
import { verifyPlan } from '../../table/diagnostics/verify';
import type { Plan } from '../../table/plan';
import { FileReader } from './file-reader';
import { fileSource } from './row-source';
import { checkLoadable, mayBeWide } from './size';
import { SUMMARIZE, SummarySum } from './summarize';

/** A table of up to this many values (64 MB) is kept in memory. A larger one is read again for each pass. */
const KEPT_VALUES = 2 ** 23;

/** Lets the panel show its form beside any refusal. */
export function withSetup(error: unknown, setup: DetectedSchema): unknown {
  return error instanceof Refusal ? new Refusal(error.message, { setup, ...error.refused }) : error;
}

export interface FirstPass {
  reader: FileReader;
  summaries: SummarySum;
}

class TallAfterAll extends Error {}

/** A `wide` table, or one with missing values to fill in, is only counted, and kept in memory, from where its moments are then taken. */
async function readOnce(
  context: RunContext,
  plan: Plan,
  keep: KeepClassScatters,
  wide = mayBeWide(plan.estimatedRows, plan.features.length),
): Promise<FirstPass> {
  const width = plan.features.length;
  const loads = wide || plan.keepsIncomplete;
  const reader = new FileReader(plan, loads ? Infinity : KEPT_VALUES);
  const summaries = new SummarySum(width, loads ? null : keep);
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
      if (plan.keepsIncomplete) checkLoadable(summaries.rows, width, 'Filling in missing values');
      else if (wide && !mayBeWide(summaries.rows / 2, width)) throw new TallAfterAll();
    });
    return { reader, summaries };
  } catch (error) {
    if (error instanceof TallAfterAll) return readOnce(context, plan, keep, false);
    throw withSetup(error, plan.setup);
  }
}

/** Reads every row by the proposed plan, and again if the rows overturn it. */
export async function firstPass(context: RunContext, proposed: Plan, keep: KeepClassScatters): Promise<FirstPass> {
  const pass = await readOnce(context, proposed, keep);
  const corrected = verifyPlan(proposed, pass.reader.statistics);
  return corrected ? firstPass(context, corrected, keep) : pass;
}
