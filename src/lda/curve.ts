import type { Curve } from '../contract/statistics';

/** Up to this many rows, log-odds keep nine decimals, which is exact but for rounding. */
const EXACT_ROWS = 50_000;
/** Beyond it they are binned, by this many steps for each unit of their inverse hyperbolic sine. */
const FINE_STEPS = 1024;
/** How many of those bins lie on each side of zero: enough for log-odds of over a million. */
const SIDE_BINS = 15 * FINE_STEPS;

type Counts = [negatives: number, positives: number];

/** `counts` has a pair for each bin, from the lowest on. */
function addToBins(counts: Float64Array, logOdds: Float64Array, classes: Int32Array, positive: number): void {
  for (let row = 0; row < logOdds.length; row++) {
    if (classes[row] < 0) continue;
    // `Math.asinh` takes three times as long.
    const size = Math.abs(logOdds[row]);
    const steps = Math.log(size + Math.sqrt(size * size + 1)) * FINE_STEPS * (1 - 2 * +(logOdds[row] < 0));
    counts[2 * (SIDE_BINS + Math.floor(steps)) + +(classes[row] === positive)]++;
  }
}

/** Counts of each class by log-odds, from which the ROC and precision-recall curves follow. */
export class OddsCounts {
  private readonly byValue = new Map<number, Counts>();
  private readonly binned: Float64Array;
  private readonly exact: boolean;

  constructor(rows: number) {
    this.exact = rows <= EXACT_ROWS;
    this.binned = new Float64Array(this.exact ? 0 : 4 * SIDE_BINS);
  }

  /** Counts the rows that have a class. */
  add(logOdds: Float64Array, classes: Int32Array, positive: number): void {
    if (!this.exact) return addToBins(this.binned, logOdds, classes, positive);
    logOdds.forEach((value, row) => {
      if (classes[row] < 0) return;
      const bin = Math.round(value * 1e9);
      const counts = this.byValue.get(bin) ?? [0, 0];
      counts[+(classes[row] === positive)]++;
      this.byValue.set(bin, counts);
    });
  }

  curve(heldOut: boolean): Curve {
    const { binned } = this;
    const bins = [...this.byValue].sort(([first], [second]) => second - first);
    for (let at = binned.length - 2; at >= 0; at -= 2)
      if (binned[at] + binned[at + 1] > 0) bins.push([at / 2 - SIDE_BINS, [binned[at], binned[at + 1]]]);
    let [negatives, positives, area, precisions] = [0, 0, 0, 0];
    const points = bins.map(([bin, [newNegatives, newPositives]]) => {
      area += newNegatives * (positives + newPositives / 2);
      negatives += newNegatives;
      positives += newPositives;
      precisions += (newPositives * positives) / (positives + negatives);
      return { threshold: this.exact ? bin / 1e9 : Math.sinh(bin / FINE_STEPS), negatives, positives };
    });
    return {
      heldOut,
      exact: this.exact,
      thresholds: points.map((point) => point.threshold),
      truePositives: points.map((point) => point.positives),
      falsePositives: points.map((point) => point.negatives),
      positives,
      negatives,
      area: area / (positives * negatives),
      averagePrecision: precisions / positives,
    };
  }
}
