import { CAPS } from '../../contract/limits';
import type { Result } from '../../contract/result';
import type { Case } from '../../contract/views';
import { addScaled, sum, zeros, type Dense } from '../../kernels/dense';
import { OddsCounts } from '../../lda/curve';
import { addToConfusion, performanceOf } from '../../lda/performance';
import { emptyReliability } from '../../lda/reliability';
import { typicalityAt } from '../../lda/typicality';
import type { Classifier } from '../../model/classifier';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import { fillViews, type Accumulator } from '../views/accumulator';
import { classMeansAlong } from '../views/along';
import type { Sample } from '../views/sample';
import { caseAt, type Batch, type ScanBatches, type ViewJob } from './batches';

/** What the scoring pass finds. The confusion matrices are actual x predicted. */
export interface ScoringSummary {
  training: Dense;
  heldOut: Dense;
  odds: OddsCounts;
  reliability: Float64Array;
  points: Case[];
  thin: Sample['thin'];
  unknowns: Result['unknowns']['cases'];
  /** `least` is the lowest typicality of a labelled row among those flagged first. */
  atypical: { labelled: number; unknown: number; least: number };
  /** The correlation, within the classes, of each row's first score with the next row's. */
  autocorrelation: number;
}

/** Beyond this many flagged rows, their number speaks for itself. */
const MOST_EXAMINED = 1000;

/** Sums for the lag-one autocorrelation of offsets from the class means. */
function neighbourSums(means: Float64Array): {
  add(classes: Int32Array, scores: Float64Array): void;
  correlation(): number;
} {
  const last = new Float64Array(means.length);
  const sums = new Float64Array(2);
  return {
    add(classes, scores) {
      for (let row = 0; row < classes.length; row++) {
        const index = classes[row];
        if (index < 0) continue;
        const offset = scores[row] - means[index];
        sums[0] += offset * last[index];
        sums[1] += offset * offset;
        last[index] = offset;
      }
    },
    correlation: () => sums[0] / sums[1] || 0,
  };
}

/** Counts the atypical rows, and lists the first unknowns. */
function addFlagged({ atypical: counts, unknowns }: Pick<ScoringSummary, 'atypical' | 'unknowns'>, batch: Batch): void {
  const { classes, atypical } = batch;
  for (let row = atypical.indexOf(1); row >= 0; row = atypical.indexOf(1, row + 1)) {
    if (classes[row] < 0) counts.unknown++;
    else if (++counts.labelled <= MOST_EXAMINED) counts.least = Math.min(counts.least, typicalityAt(batch, row) ?? 1);
  }
  for (let row = classes.indexOf(-1); row >= 0 && unknowns.length < CAPS.unknowns; row = classes.indexOf(-1, row + 1))
    unknowns.push({ ...caseAt(batch, row), posteriors: batch.unknownPosteriors.get(row) ?? null });
}

/** Scores every row once, and fills the accumulators on the way. The first of those is along the first axis. */
export async function scoreRows(
  context: RunContext,
  dataset: Dataset,
  job: ViewJob,
  accumulators: Accumulator<unknown>[],
  scan: ScanBatches,
): Promise<ScoringSummary> {
  const { counts } = dataset.moments;
  const summary: Omit<ScoringSummary, 'thin' | 'autocorrelation'> = {
    training: zeros(counts.length, counts.length),
    heldOut: zeros(counts.length, counts.length),
    odds: new OddsCounts(sum(counts)),
    reliability: emptyReliability(),
    points: [],
    unknowns: [],
    atypical: { labelled: 0, unknown: 0, least: 1 },
  };
  const neighbours = neighbourSums(classMeansAlong(job.shown, { axis: 0 }));
  const { positive } = job.classifier.rule;
  const add = (batch: Batch, sampled: number[]): void => {
    const { classes, logOdds } = batch;
    addToConfusion(summary.training, classes, batch.training);
    addToConfusion(summary.heldOut, classes, batch.predicted);
    addScaled(summary.reliability, 1, batch.reliability);
    neighbours.add(classes, batch.along[0]);
    for (const row of sampled) summary.points.push(caseAt(batch, row));
    summary.odds.add(logOdds, classes, positive);
    addFlagged(summary, batch);
  };
  const sample = await fillViews(context, dataset, job, accumulators, add, scan);
  return {
    ...summary,
    points: sample.thin(summary.points),
    thin: sample.thin,
    autocorrelation: neighbours.correlation(),
  };
}

/** The labelled rows that the fit left out for their missing values, classified by the values that they have. */
export async function scoreSetAside(
  context: RunContext,
  { source, reading, classNames }: Dataset,
  classifier: Classifier,
  scan: ScanBatches,
): Promise<Result['incomplete']> {
  if (!source || reading.incomplete.filled || reading.incomplete.rows === 0) return null;
  const confusion = zeros(classNames.length, classNames.length);
  const cases: Case[] = [];
  await scan(context, source.withSetAside('only'), { classifier, heldOut: 'new' }, (batch) => {
    addToConfusion(confusion, batch.classes, batch.predicted);
    batch.classes.forEach((own, row) => own >= 0 && cases.length < CAPS.unknowns && cases.push(caseAt(batch, row)));
  });
  return cases.length > 0 ? { performance: performanceOf(confusion, classifier.rule.costs), cases } : null;
}
