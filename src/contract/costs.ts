/** Far more than rounding can move an estimate by. */
const MARGIN = 1e-7;

export interface CostRule {
  /** For each class, 1 if it is the cheapest wherever it is the most probable. Such rows need no posteriors. */
  settled: Uint8Array;
  /** For each row, the class of least expected cost. `best` are the most probable. */
  cheapest(posteriors: Float64Array, best: Int32Array): Int32Array;
}

/** A class is settled if no cost of predicting it is above the usual, and no cost of predicting another is below. */
function settledClasses(costs: number[][]): Uint8Array {
  const having = (test: (excess: number) => boolean): boolean[] =>
    costs.map((_, predicted) => costs.some((row, actual) => test(row[predicted] - +(actual !== predicted))));
  const [dearer, cheaper] = [having((excess) => excess > 0), having((excess) => excess < 0)];
  return Uint8Array.from(dearer, (isDearer, own) => +(!isDearer && !cheaper.some((is, other) => is && other !== own)));
}

/**
 * `costs` are [actual][predicted], and an earlier class wins unless a later one saves more than the share `tie`.
 *
 * Most costs are 1, so each class is estimated from the others alone. That cancels digits, so classes whose estimates
 * come close to the least are then summed in full.
 */
export function prepareCosts(costs: number[][], tie: number): CostRule {
  const settled = settledClasses(costs);
  const classes = costs.length;
  const unusual = costs.map((_, predicted) => [...costs.keys()].filter((actual) => costs[actual][predicted] !== 1));
  const actuals = Int32Array.from(unusual.flat());
  const excesses = Float64Array.from(
    unusual.flatMap((each, predicted) => each.map((actual) => costs[actual][predicted] - 1)),
  );
  let listed = 0;
  const ends = Int32Array.from(unusual, (each) => (listed += each.length));
  const estimates = new Float64Array(classes);

  function cheapestUpTo(bound: number, posteriors: Float64Array, start: number): number {
    let found = 0;
    let least = Infinity;
    for (let predicted = 0; predicted < classes; predicted++) {
      if (estimates[predicted] > bound) continue;
      let expected = 0;
      for (let actual = 0; actual < classes; actual++)
        expected += posteriors[start + actual] * costs[actual][predicted];
      if (expected < least * (1 - tie)) {
        found = predicted;
        least = expected;
      }
    }
    return found;
  }

  function cheapest(posteriors: Float64Array, best: Int32Array): Int32Array {
    const found = best.slice();
    for (let row = 0, start = 0; row < found.length; row++, start += classes) {
      if (settled[best[row]]) continue;
      let least = Infinity;
      let runnerUp = Infinity;
      for (let predicted = 0, at = 0; predicted < classes; predicted++) {
        let estimate = 1;
        for (const end = ends[predicted]; at < end; at++) estimate += posteriors[start + actuals[at]] * excesses[at];
        estimates[predicted] = estimate;
        if (estimate >= runnerUp) continue;
        runnerUp = Math.max(least, estimate);
        if (estimate < least) {
          least = estimate;
          found[row] = predicted;
        }
      }
      const bound = least + MARGIN * (1 + least);
      if (runnerUp <= bound) found[row] = cheapestUpTo(bound, posteriors, start);
    }
    return found;
  }

  return { settled, cheapest };
}
