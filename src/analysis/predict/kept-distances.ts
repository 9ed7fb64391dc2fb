import type { RunContext } from '../../runtime/context';
import { outcomesOf, scanBatches, type Batch, type BatchJob, type ScanBatches } from './batches';
import { startDeciding } from './decide';

/** An open analysis keeps up to this many numbers (320 MB): a million rows of 13 classes. */
const KEPT_NUMBERS = 40 * 2 ** 20;
/** About what a batch has for each row beside its distances. */
const OTHER_NUMBERS = 14;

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

function decideAgain(context: RunContext, batches: Batch[], job: BatchJob, take: (batch: Batch) => void): void {
  const decide = startDeciding(job.classifier);
  batches.forEach((batch, index) => {
    context.advance(index / batches.length);
    take(Object.assign(batch, outcomesOf(decide(batch.distances!), batch.classes)));
  });
}
