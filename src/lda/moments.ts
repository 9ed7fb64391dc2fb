import { writeMeans } from '../kernels/columns';
import { addScaled, fromRows, rowOf, sum, zeros, type Dense } from '../kernels/dense';
import { wholeGram } from '../kernels/product';
import { centred, copyOf, gather, pick, slice, transposed, viewOf, widthOf, type View } from '../kernels/view';
import { addScatter, scatterOf, ScatterSum, summedScatter, weightedScatter, type Scatter } from './scatter';

/** All that LDA needs of the rows. A class without rows has a count of 0. */
export interface Moments {
  counts: number[];
  /** classes x features */
  means: Dense;
  /** Sw */
  within: Scatter;
  perClass: Scatter[] | null;
}

/** Whether to keep a scatter per class. */
export type KeepClassScatters = 'always' | 'if small' | 'never';

export function keepsPerClass(keep: KeepClassScatters, classes: number, features: number): boolean {
  return keep === 'always' || (keep === 'if small' && features <= 100 && classes * features ** 2 <= 1e6);
}

/** n - K, over the classes that have rows. */
export function degreesOf(counts: readonly number[]): number {
  return sum(counts.map((count) => Math.max(count - 1, 0)));
}

export function grandMeanOf(counts: readonly number[], means: Dense): Float64Array {
  const rows = sum(counts);
  const mean = new Float64Array(means.columns);
  counts.forEach((count, index) => addScaled(mean, count / rows, rowOf(means, index)));
  return mean;
}

/** Rows B with B'B = Sb / divisor: each class's mean less the grand mean, times the root of its size. */
export function betweenRows(counts: readonly number[], means: Dense, divisor: number): Dense {
  const centre = grandMeanOf(counts, means);
  const rows = zeros(means.rows, means.columns);
  counts.forEach((count, index) => {
    const difference = rowOf(means, index).map((mean, feature) => mean - centre[feature]);
    addScaled(rowOf(rows, index), Math.sqrt(count / divisor), difference);
  });
  return rows;
}

/** The rows' positions, sorted by bucket, and where each bucket starts. Negative buckets are left out. */
export function sortIntoBuckets(buckets: Int32Array, count: number): { order: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(count + 1);
  for (let row = 0; row < buckets.length; row++) if (buckets[row] >= 0) starts[buckets[row] + 1]++;
  for (let bucket = 0; bucket < count; bucket++) starts[bucket + 1] += starts[bucket];
  const next = starts.slice();
  const order = new Int32Array(starts[count]);
  for (let row = 0; row < buckets.length; row++) if (buckets[row] >= 0) order[next[buckets[row]]++] = row;
  return { order, starts };
}

/**
 * Sw of counts or pixels; null for other data. About each mean's nearest whole number the sums are exact, and they
 * exceed those about the mean by at most as much again, so that taking off the excess loses nothing.
 */
function wholeScatter(sorted: View, classes: Int32Array, counts: number[], means: Dense): Scatter | null {
  if (classes.length < means.columns) return null;
  const nearest = means.data.map(Math.round);
  const lower = wholeGram(transposed(centred(sorted, nearest, classes)));
  if (!lower) return null;
  const excess = means.data.map((mean, at) => Math.sqrt(counts[Math.floor(at / means.columns)]) * (mean - nearest[at]));
  addScatter(lower, -1, { residuals: viewOf({ ...means, data: excess }) });
  return { lower };
}

/** The size and mean of each class. `order` lists the rows class by class, and `starts` says where each class begins. */
export function classMeansOf(
  rows: View,
  classes: Int32Array,
  classCount: number,
): Pick<Moments, 'counts' | 'means'> & ReturnType<typeof sortIntoBuckets> {
  const { order, starts } = sortIntoBuckets(classes, classCount);
  const counts = Array.from({ length: classCount }, (_, index) => starts[index + 1] - starts[index]);
  const means = zeros(classCount, widthOf(rows));
  counts.forEach((_, index) =>
    writeMeans(pick(rows, order.subarray(starts[index], starts[index + 1])), rowOf(means, index)),
  );
  return { counts, means, order, starts };
}

/** The moments of the rows whose class is not negative. They may refer to the rows' memory. */
export function momentsOf(rows: View, classes: Int32Array, classCount: number, keep: KeepClassScatters): Moments {
  const features = widthOf(rows);
  const { counts, means, order, starts } = classMeansOf(rows, classes, classCount);
  const sorted = pick(rows, order);
  const sortedClasses = gather(classes, order);
  const residuals = centred(sorted, means.data, sortedClasses);
  if (!keepsPerClass(keep, classCount, features)) {
    const within = wholeScatter(sorted, sortedClasses, counts, means) ?? scatterOf(residuals);
    return { counts, means, within, perClass: null };
  }
  const perClass = counts.map((_, index) => scatterOf(slice(residuals, starts[index], starts[index + 1])));
  const within = order.length < features ? { residuals } : summedScatter(perClass, features);
  return { counts, means, within, perClass };
}

/** The same moments in memory of their own. */
export function detached(moments: Moments): Moments {
  const own = (scatter: Scatter): Scatter =>
    'residuals' in scatter ? { residuals: viewOf(copyOf(scatter.residuals)) } : scatter;
  return { ...moments, within: own(moments.within), perClass: moments.perClass?.map(own) ?? null };
}

/** Moments being merged from parts, by Chan's update. Classes are added as they turn up. */
export class MomentSum {
  private readonly counts: number[] = [];
  private readonly means: Float64Array[] = [];
  /** It takes nothing while there is a sum for each class, and then takes those. */
  private readonly within: ScatterSum;
  private perClass: ScatterSum[] | null = [];

  constructor(
    private readonly features: number,
    private readonly keep: KeepClassScatters,
  ) {
    this.within = new ScatterSum(features);
  }

  /** `classOf` gives, for each class of the part, its index here. */
  add(part: Moments, classOf: (index: number) => number = (index) => index): void {
    if (!part.perClass) this.poolClasses();
    part.counts.forEach((added, from) => added > 0 && this.reach(classOf(from)));
    const corrections = zeros(part.counts.length, this.features);
    part.counts.forEach((added, from) => {
      if (added === 0) return;
      const to = classOf(from);
      const before = this.counts[to];
      const mean = this.means[to];
      const shift = rowOf(part.means, from).map((value, feature) => value - mean[feature]);
      addScaled(rowOf(corrections, from), Math.sqrt((before * added) / (before + added)), shift);
      addScaled(mean, added / (before + added), shift);
      this.counts[to] += added;
      if (this.perClass && part.perClass) {
        this.perClass[to].add(part.perClass[from]);
        if (before > 0) this.perClass[to].add({ residuals: slice(corrections, from, from + 1) });
      }
    });
    if (this.perClass) return;
    this.within.add(part.within);
    this.within.add({ residuals: viewOf(corrections) });
  }

  /** The sum so far, with its classes in the given order. */
  moments(order: readonly number[]): Moments {
    order.forEach((index) => this.reach(index));
    const perClass = this.perClass?.map((each) => each.total()) ?? null;
    return {
      counts: order.map((index) => this.counts[index]),
      means: fromRows(order.map((index) => this.means[index])),
      within: perClass ? summedScatter(perClass, this.features) : this.within.total(),
      perClass: perClass && order.map((index) => perClass[index]),
    };
  }

  private poolClasses(): void {
    for (const each of this.perClass ?? []) this.within.add(each.total());
    this.perClass = null;
  }

  private reach(index: number): void {
    while (this.counts.length <= index) {
      this.counts.push(0);
      this.means.push(new Float64Array(this.features));
      if (!keepsPerClass(this.keep, this.counts.length, this.features)) this.poolClasses();
      this.perClass?.push(new ScatterSum(this.features));
    }
  }
}

/** Sw as if every class had the same size: (n - K) times the mean of the class covariances. */
export function equallyPooled(counts: readonly number[], perClass: Scatter[], features: number): Scatter {
  const share = degreesOf(counts) / counts.filter((count) => count > 1).length;
  return weightedScatter(
    perClass,
    counts.map((count) => (count > 1 ? share / (count - 1) : 0)),
    features,
  );
}

export function scaledMoments(moments: Moments, factor: number): Moments {
  const scaled = (scatter: Scatter): Scatter => weightedScatter([scatter], [factor], moments.means.columns);
  return { ...moments, within: scaled(moments.within), perClass: moments.perClass?.map(scaled) ?? null };
}
