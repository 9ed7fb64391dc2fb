import type { Result } from '../../contract/result';
import type { Histogram } from '../../contract/views';
import type { Moments } from '../../lda/moments';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import type { ViewJob } from '../predict/batches';
import type { Accumulator } from './accumulator';
import { heldOutExtent, histogramAccumulator, trainingExtent } from './histogram';
import { planeAccumulator } from './plane';
import type { Sample } from './sample';

export type FirstViews = Pick<Result, 'histogram' | 'scorePlane' | 'featurePlane'>;

/** What the views of an analysis are drawn from. `moments` are those of the shown model's columns. */
export interface Viewed {
  dataset: Dataset;
  job: ViewJob;
  moments: Moments;
}

export async function startHistogram(
  context: RunContext,
  { dataset, job, moments }: Viewed,
  axis: number,
): Promise<Accumulator<Histogram>> {
  const extent = job.scoredBy
    ? await heldOutExtent(context, dataset, job, axis)
    : trainingExtent(moments, job.shown, axis);
  return histogramAccumulator(dataset, axis, extent);
}

/** The accumulators of the views that a Result holds. The feature plane is of the two that matter most. */
export async function startFirstViews(
  context: RunContext,
  viewed: Viewed,
  importance: number[],
): Promise<{ accumulators: Accumulator<unknown>[]; finish(thin: Sample['thin']): FirstViews }> {
  const { dataset, job } = viewed;
  const best = (except: number): number =>
    importance.reduce(
      (found, value, index) => (index !== except && (found < 0 || value > importance[found] + 1e-12) ? index : found),
      -1,
    );
  const [first, second] = [best(-1), best(best(-1))].sort((lower, higher) => lower - higher);
  const histogram = await startHistogram(context, viewed, 0);
  const scorePlane =
    job.shown.axes.eigenvalues.length > 1 ? planeAccumulator(dataset, job.shown, { axis: 0 }, { axis: 1 }) : null;
  const featurePlane =
    first >= 0 ? planeAccumulator(dataset, job.shown, { feature: first }, { feature: second }) : null;
  return {
    accumulators: [histogram, scorePlane, featurePlane].filter((accumulator) => accumulator !== null),
    finish: (thin) => ({
      histogram: histogram.finish(thin),
      scorePlane: scorePlane?.finish(thin) ?? null,
      featurePlane: featurePlane?.finish(thin) ?? null,
    }),
  };
}
