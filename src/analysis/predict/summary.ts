import { CAPS } from '../../contract/limits';
import type { Result } from '../../contract/result';
import type { Case } from '../../contract/views';
import { sum, zeros, type Dense } from '../../kernels/dense';
import { OddsCounts } from '../../lda/curve';
import { addToConfusion } from '../../lda/performance';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import { sourceOf } from '../data/training-set';
import { feed, type Accumulator } from '../views/accumulators';
import { startSample } from '../views/sample';
import { caseAt, PREDICT } from './batches';
import type { PredictJob } from './predict';

/** What the scoring pass finds. The confusion matrices are actual x predicted. */
export interface ScoringSummary {
  training: Dense;
  heldOut: Dense;
  odds: OddsCounts;
  points: Case[];
  unknowns: Result['unknowns']['cases'];
  atypical: { labelled: number; unknown: number };
}

/** Scores every row once, and fills the accumulators on the way. */
export async function scoreRows(
  context: RunContext,
  dataset: Dataset,
  job: PredictJob,
  accumulators: Accumulator<unknown>[],
): Promise<ScoringSummary> {
  const { counts } = dataset.moments;
  const summary: ScoringSummary = {
    training: zeros(counts.length, counts.length),
    heldOut: zeros(counts.length, counts.length),
    odds: new OddsCounts(sum(counts)),
    points: [],
    unknowns: [],
    atypical: { labelled: 0, unknown: 0 },
  };
  const sample = startSample(dataset);
  const coordinates = accumulators.flatMap((accumulator) => accumulator.coordinates);
  await sourceOf(dataset.trainingSet).scan(context, PREDICT, { ...job, coordinates }, (batches) => {
    for (const batch of batches) {
      const { classes, logOdds, atypical } = batch;
      addToConfusion(summary.training, classes, batch.training);
      addToConfusion(summary.heldOut, classes, batch.predicted);
      const sampled = sample(classes);
      for (const row of sampled) summary.points.push(caseAt(batch, row));
      feed(accumulators, classes, batch.along, sampled);
      for (let row = 0; row < classes.length; row++) {
        if (atypical[row]) summary.atypical[classes[row] < 0 ? 'unknown' : 'labelled']++;
        if (classes[row] >= 0) {
          if (logOdds.length > 0) summary.odds.add(logOdds[row], classes[row] === job.classifier.rule.positive);
        } else if (summary.unknowns.length < CAPS.unknowns) {
          summary.unknowns.push({ ...caseAt(batch, row), posteriors: batch.unknownPosteriors.get(row) ?? null });
        }
      }
    }
  });
  return summary;
}
