import type { Curve } from '../contract/statistics';

/** Up to this many rows, log-odds keep nine decimals, which is exact but for rounding. */
const EXACT_ROWS = 50_000;
/** Beyond it they are binned, by this many steps for each unit of their inverse hyperbolic sine. */
const FINE_STEPS = 1024;

/** Counts of each class by log-odds, from which the ROC and precision-recall curves follow. */
export class OddsCounts {
  private readonly bins = new Map<number, [negatives: number, positives: number]>();
  private readonly exact: boolean;

  constructor(rows: number) {
    this.exact = rows <= EXACT_ROWS;
  }

  /** Counts the rows that have a class. */
  add(logOdds: Float64Array, classes: Int32Array, positive: number): void {
    const { bins, exact } = this;
    for (let row = 0; row < logOdds.length; row++) {
      if (classes[row] < 0) continue;
      const bin = exact ? Math.round(logOdds[row] * 1e9) : Math.floor(Math.asinh(logOdds[row]) * FINE_STEPS) | 0;
      let counts = bins.get(bin);
      if (!counts) bins.set(bin, (counts = [0, 0]));
      counts[+(classes[row] === positive)]++;
    }
  }

  curve(heldOut: boolean): Curve {
    const bins = [...this.bins].sort(([first], [second]) => second - first);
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
