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

  add(logOdds: number, isPositive: boolean): void {
    const bin = this.exact ? Math.round(logOdds * 1e9) : Math.floor(Math.asinh(logOdds) * FINE_STEPS);
    let counts = this.bins.get(bin);
    if (!counts) this.bins.set(bin, (counts = [0, 0]));
    counts[isPositive ? 1 : 0]++;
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
