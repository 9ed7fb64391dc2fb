import type { DecisionRule } from '../../contract/decision';
import { sum } from '../../kernels/dense';
import type { Model } from '../../lda/methods/table';
import type { RunContext } from '../../runtime/context';
import { indexedJob, mapIndices } from '../../runtime/job';
import { outcomesOf, scanBatches, type Batch, type BatchJob, type Outcomes, type ScanBatches } from './batches';
import { startDeciding } from './decide';

/** An open analysis keeps up to this many numbers (320 MB): a million rows of 13 classes. */
const KEPT_NUMBERS = 40 * 2 ** 20;
/** About what a batch has for each row beside its distances. */
const OTHER_NUMBERS = 14;
/** With fewer distances than this, deciding takes less time than starting threads. */
const POOL_DISTANCES = 2_000_000;

/** The batches of a pass with their distances, so that another decision rule needs no row to be read or measured. */
export class KeptDistances {
  private kept: { key: string; batches: Batch[] } | null = null;

  /** `key` names all that the batches depend on, but for priors, costs and threshold. */
  forPass(key: unknown[], rows: number): ScanBatches {
    return async (context, source, job, take) => {
      const text = JSON.stringify([key, job.coordinates, job.classifier.rule.axes]);
      if (this.kept?.key === text) return decideAgain(context, this.kept.batches, job, take);
      this.kept = null;
      const matrices = typeof job.heldOut === 'object' || job.heldOut === 'closed form' ? 2 : 1;
      if (rows * (matrices * job.classifier.model.counts.length + OTHER_NUMBERS) > KEPT_NUMBERS)
        return scanBatches(context, source, job, take);
      const batches: Batch[] = [];
      await scanBatches(context, source, { ...job, withDistances: true }, (batch) => {
        batches.push(batch);
        take(batch);
      });
      this.kept = { key: text, batches };
    };
  }
}

interface Deciding {
  method: Model['method'];
  rule: DecisionRule;
  batches: Pick<Batch, 'distances' | 'classes'>[];
}

export const DECIDE = indexedJob<Deciding, Outcomes>('decide', ({ method, rule, batches }) => {
  const decide = startDeciding(method, rule);
  return async (index) => outcomesOf(decide(batches[index].distances!), batches[index].classes);
});

async function decideAgain(
  context: RunContext,
  kept: Batch[],
  { classifier: { model, rule } }: BatchJob,
  take: (batch: Batch) => void,
): Promise<void> {
  const batches = kept.map(({ distances, classes }) => ({ distances, classes }));
  const parallel = sum(kept.map(({ classes }) => classes.length)) * model.counts.length >= POOL_DISTANCES;
  await mapIndices(context, DECIDE, { method: model.method, rule, batches }, kept.length, parallel, (outcomes, index) =>
    take(Object.assign(kept[index], outcomes)),
  );
}
