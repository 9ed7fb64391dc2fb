import type { Reliability } from '../contract/statistics';
import { sum, type Dense } from '../kernels/dense';

const BINS = 10;

/** Sums from which the Brier score and a reliability plot follow: rows, confidence and hits for each bin, then the squared errors. */
export function emptyReliability(): Float64Array {
  return new Float64Array(3 * BINS + 1);
}

/** The sums for the rows that have a class. A row's confidence is the posterior of the class predicted for it. */
export function reliabilitySums({ columns, data }: Dense, classes: Int32Array, predicted: Int32Array): Float64Array {
  const sums = emptyReliability();
  for (let row = 0; row < (columns > 0 ? classes.length : 0); row++) {
    if (classes[row] < 0) continue;
    const start = row * columns;
    const confidence = data[start + predicted[row]];
    const bin = 3 * Math.min(BINS - 1, (confidence * BINS) | 0);
    sums[bin]++;
    sums[bin + 1] += confidence;
    if (predicted[row] === classes[row]) sums[bin + 2]++;
    let squares = 1 - 2 * data[start + classes[row]];
    for (let at = start; at < start + columns; at++) squares += data[at] * data[at];
    sums[3 * BINS] += squares;
  }
  return sums;
}

/** Null where there were no posteriors. */
export function reliabilityOf(sums: Float64Array, classCount: number): Reliability | null {
  const bins = Array.from({ length: BINS }, (_, bin) => sums.subarray(3 * bin, 3 * bin + 3)).filter(
    ([rows]) => rows > 0,
  );
  const total = sum(bins.map(([rows]) => rows));
  if (total === 0) return null;
  return {
    brier: Math.max(sums[3 * BINS], 0) / total / (classCount === 2 ? 2 : 1),
    meanConfidence: sum(bins.map(([, confidence]) => confidence)) / total,
    bins: bins.map(([rows, confidence, hits]) => ({ rows, confidence: confidence / rows, accuracy: hits / rows })),
  };
}
