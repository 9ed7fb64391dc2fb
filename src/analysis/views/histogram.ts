import type { Histogram } from '../../contract/views';
import { dot, sum } from '../../kernels/dense';
import type { Model } from '../../lda/methods/table';
import type { Moments } from '../../lda/moments';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import type { ViewJob } from '../predict/batches';
import { fillView, type Accumulator } from './accumulator';
import { classMeansAlong, classScattersAlong } from './along';
import { planeAccumulator } from './plane';

/** Bins reach this many of a class's standard deviations from its centroid, before the empty ones are cut off. */
const REACH = 8;
const MOST_BINS = 200;

/** Where the classes lie along an axis, near enough to lay out bins. `unit` is their pooled standard deviation. */
interface Extent {
  means: ArrayLike<number>;
  deviations: number[];
  unit: number;
}

function roundWidth(least: number): number {
  const unit = 10 ** Math.floor(Math.log10(least));
  return unit * ([1, 2, 2.5, 5].find((step) => step * unit >= least) ?? 10);
}

/** Training scores have unit variance within the classes. `moments` are those of the model's columns. */
export function trainingExtent(moments: Moments, model: Model, axis: number): Extent {
  const scatters = classScattersAlong(moments, model, [{ axis }]);
  const deviations = moments.counts.map((count, index) =>
    Math.sqrt(Math.max(scatters?.[index].data[0] ?? 0, 0) / Math.max(count - 1, 1)),
  );
  return { means: classMeansAlong(model, { axis }), deviations, unit: 1 };
}

/** Held-out scores can lie anywhere, so it takes a pass to find them. */
export async function heldOutExtent(
  context: RunContext,
  dataset: Dataset,
  job: ViewJob,
  axis: number,
): Promise<Extent> {
  const { classes } = await fillView(context, dataset, job, planeAccumulator(dataset, job.shown, { axis }, { axis }));
  const variances = classes.map(({ covariance }) => covariance?.[0] ?? 0);
  const unit = Math.sqrt(dot(variances, dataset.counts.ofClasses) / sum(dataset.counts.ofClasses)) || 1;
  return { means: classes.map(({ mean }) => mean[0]), deviations: variances.map(Math.sqrt), unit };
}

export function histogramAccumulator(
  { moments: { counts }, source }: Dataset,
  axis: number,
  { means, deviations, unit }: Extent,
): Accumulator<Histogram> {
  const reaches = deviations.map((deviation) => REACH * Math.max(unit, deviation));
  const lowest = Math.min(...reaches.map((reach, index) => means[index] - reach));
  const highest = Math.max(...reaches.map((reach, index) => means[index] + reach));
  const binWidth = roundWidth(
    Math.max((highest - lowest) / MOST_BINS, unit * Math.min(1, 1.5 / Math.cbrt(sum(counts) / counts.length))),
  );
  const firstBin = Math.floor(lowest / binWidth);
  const bins = Math.ceil(highest / binWidth) - firstBin;
  const filled = counts.map(() => new Float64Array(source ? bins : 0));
  const [offsets, squares] = [new Float64Array(counts.length), new Float64Array(counts.length)];
  const scores: number[] = [];
  return {
    coordinates: [{ axis }],
    add(classes, [along], sampled) {
      for (let row = 0; row < classes.length; row++) {
        const index = classes[row];
        if (index < 0) continue;
        const offset = along[row] - means[index];
        offsets[index] += offset;
        squares[index] += offset * offset;
        const bin = Math.floor(along[row] / binWidth) - firstBin;
        if (bin >= 0 && bin < bins) filled[index][bin]++;
      }
      for (const row of sampled) scores.push(along[row]);
    },
    finish(thin) {
      const used = Array.from({ length: bins }, (_, bin) => filled.some((each) => each[bin] > 0));
      const [from, to] = [Math.max(used.indexOf(true), 0), used.lastIndexOf(true) + 1];
      const classes = filled.map((each, index) => {
        const offset = offsets[index] / counts[index];
        const variance = Math.max(squares[index] - counts[index] * offset ** 2, 0) / Math.max(counts[index] - 1, 1);
        return {
          counts: Array.from(each.subarray(from, to)),
          outside: source ? counts[index] - sum(each) : 0,
          mean: means[index] + offset,
          deviation: source ? Math.sqrt(variance) : deviations[index],
        };
      });
      return { axis, start: (firstBin + from) * binWidth, binWidth, classes, scores: thin(scores) };
    },
  };
}
