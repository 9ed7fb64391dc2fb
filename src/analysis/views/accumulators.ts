import type { Coordinate, Histogram, Plane } from '../../contract/views';
import { sum } from '../../kernels/dense';
import type { Model } from '../../lda/methods/table';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import type { PredictJob } from '../predict/predict';
import { classMeansAlong, classScattersAlong } from './along';
import { PROJECT } from './project';
import { startSample } from './sample';

/** Builds a view from the rows' values on its coordinates. Given no rows, it shows what the class summaries say. */
export interface Accumulator<View> {
  coordinates: Coordinate[];
  add(classes: Int32Array, along: Float64Array[], sampled: number[]): void;
  finish(): View;
}

export function planeAccumulator(
  { moments, trainingSet: { source } }: Dataset,
  model: Model,
  x: Coordinate,
  y: Coordinate,
): Accumulator<Plane> {
  const [meanX, meanY] = [classMeansAlong(model, x), classMeansAlong(model, y)];
  const sums = new Float64Array(3 * moments.counts.length);
  if (!source)
    classScattersAlong(moments, model, [x, y])?.forEach(({ data }, index) =>
      sums.set([data[0], data[1], data[3]], 3 * index),
    );
  const [xs, ys]: number[][] = [[], []];
  return {
    coordinates: [x, y],
    add(classes, [alongX, alongY], sampled) {
      for (let row = 0; row < classes.length; row++) {
        const index = classes[row];
        if (index < 0) continue;
        const offX = alongX[row] - meanX[index];
        const offY = alongY[row] - meanY[index];
        sums[3 * index] += offX * offX;
        sums[3 * index + 1] += offX * offY;
        sums[3 * index + 2] += offY * offY;
      }
      for (const row of sampled) {
        xs.push(alongX[row]);
        ys.push(alongY[row]);
      }
    },
    finish() {
      const classes = moments.counts.map((count, index): Plane['classes'][number] => {
        const entry = (offset: number): number => sums[3 * index + offset] / (count - 1);
        return { mean: [meanX[index], meanY[index]], covariance: count > 1 ? [entry(0), entry(1), entry(2)] : null };
      });
      return { x, y, xs, ys, classes };
    },
  };
}

/** Bins reach this many of a class's standard deviations from its centroid, before the empty ones are cut off. */
const REACH = 8;
const MOST_BINS = 200;

function roundWidth(least: number): number {
  const unit = 10 ** Math.floor(Math.log10(least));
  return unit * ([1, 2, 2.5, 5].find((step) => step * unit >= least) ?? 10);
}

export function histogramAccumulator(
  { moments, trainingSet: { source } }: Dataset,
  model: Model,
  axis: number,
): Accumulator<Histogram> {
  const { counts } = moments;
  const means = classMeansAlong(model, { axis });
  const scatters = classScattersAlong(moments, model, [{ axis }]);
  const deviationOf = (squares: number, index: number): number =>
    Math.sqrt(Math.max(squares, 0) / Math.max(counts[index] - 1, 1));
  const reaches = counts.map((_, index) => REACH * Math.max(1, deviationOf(scatters?.[index].data[0] ?? 0, index)));
  const lowest = Math.min(...reaches.map((reach, index) => means[index] - reach));
  const highest = Math.max(...reaches.map((reach, index) => means[index] + reach));
  // Scores have unit variance within the classes, so the width follows from the class size alone.
  const binWidth = roundWidth(
    Math.max((highest - lowest) / MOST_BINS, Math.min(1, 1.5 / Math.cbrt(sum(counts) / counts.length))),
  );
  const firstBin = Math.floor(lowest / binWidth);
  const bins = Math.ceil(highest / binWidth) - firstBin;
  const filled = counts.map(() => new Float64Array(source ? bins : 0));
  const squares = Float64Array.from(counts, (_, index) => (source ? 0 : (scatters?.[index].data[0] ?? 0)));
  const scores: number[] = [];
  return {
    coordinates: [{ axis }],
    add(classes, [along], sampled) {
      for (let row = 0; row < classes.length; row++) {
        const index = classes[row];
        if (index < 0) continue;
        const offset = along[row] - means[index];
        squares[index] += offset * offset;
        const bin = Math.floor(along[row] / binWidth) - firstBin;
        if (bin >= 0 && bin < bins) filled[index][bin]++;
      }
      for (const row of sampled) scores.push(along[row]);
    },
    finish() {
      const used = Array.from({ length: bins }, (_, bin) => filled.some((each) => each[bin] > 0));
      const [from, to] = [Math.max(used.indexOf(true), 0), used.lastIndexOf(true) + 1];
      const classes = filled.map((each, index) => ({
        counts: Array.from(each.subarray(from, to)),
        outside: source ? counts[index] - sum(each) : 0,
        mean: means[index],
        deviation: deviationOf(squares[index], index),
      }));
      return { axis, start: (firstBin + from) * binWidth, binWidth, classes, scores };
    },
  };
}

/** Feeds each accumulator its own coordinates, from values along all of theirs in turn. */
export function feed(
  accumulators: Accumulator<unknown>[],
  classes: Int32Array,
  along: Float64Array[],
  sampled: number[],
): void {
  let next = 0;
  for (const accumulator of accumulators)
    accumulator.add(classes, along.slice(next, (next += accumulator.coordinates.length)), sampled);
}

/** A pass for one view. */
export async function fillView<Filled>(
  context: RunContext,
  dataset: Dataset,
  { classifier: { model } }: PredictJob,
  accumulator: Accumulator<Filled>,
): Promise<Filled> {
  const sample = startSample(dataset);
  const { coordinates } = accumulator;
  await dataset.trainingSet.source?.scan(context, PROJECT, { model, coordinates }, ({ classes, along }) =>
    accumulator.add(classes, along, sample(classes)),
  );
  return accumulator.finish();
}
