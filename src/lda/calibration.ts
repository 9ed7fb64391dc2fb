import { expOfMinus } from '../contract/exponential';
import { rowOf, type Dense } from '../kernels/dense';

/** Below this, all classes are as good as equally probable; the order of the posteriors still decides. */
const LEAST_FACTOR = 1e-6;

/**
 * The factor, at most 1, on held-out log posteriors that gives the true classes the highest likelihood. `distances`
 * list the rows one or more times over. One error more than was seen is spread over the rows, as in Platt's (1999)
 * scaling, so that a sample without errors does not give certainty.
 */
export function calibrationFactor(distances: Dense, classes: Int32Array): number {
  const doubt = 1 / (classes.length + 2);
  const counts = new Float64Array(distances.columns);
  for (const own of classes) counts[own]++;
  const rows = Array.from({ length: distances.rows }, (_, row) => {
    const own = classes[row % classes.length];
    const logs = rowOf(distances, row).map((distance, index) => Math.log(counts[index]) - distance / 2);
    const highest = Math.max(...logs);
    const rival = Math.max(...logs.filter((_, index) => index !== own));
    const target = (1 - doubt) * logs[own] + doubt * rival - highest;
    return { logs: logs.filter(Number.isFinite).map((log) => log - highest), target };
  }).filter(({ target }) => Number.isFinite(target));

  // The loss is convex in the factor, so its slope has one zero.
  function slopeAt(factor: number): number {
    let slope = 0;
    for (const { logs, target } of rows) {
      let [total, expected] = [0, 0];
      for (const log of logs) {
        const odds = expOfMinus(-factor * log);
        total += odds;
        expected += odds * log;
      }
      slope += expected / total - target;
    }
    return slope;
  }
  if (slopeAt(1) <= 0) return 1;
  let [low, high] = [LEAST_FACTOR, 1];
  while (high > 1.0001 * low) {
    const middle = Math.sqrt(low * high);
    if (slopeAt(middle) > 0) high = middle;
    else low = middle;
  }
  return low;
}
