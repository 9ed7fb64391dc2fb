import { dot } from '../kernels/dense';
import { fTail } from './distributions';

/** Each piece spans this much of the root of df1 · F, on which the tail's logarithm is smooth far beyond its ends. */
const PIECE = 0.25;
const MOST_PIECES = 1024;
const NODES = 12;
const LEAST_TAIL = 1e-280;
const ANGLES = Array.from({ length: NODES }, (_, node) => (Math.PI * (node + 0.5)) / NODES);

/** The Chebyshev series of the tail's logarithm on one piece; empty where the tail underflows. */
function seriesOn(piece: number, df1: number, df2: number): Float64Array {
  const tails = ANGLES.map((angle) => fTail((PIECE * (piece + (1 + Math.cos(angle)) / 2)) ** 2 / df1, df1, df2));
  if (tails.some((tail) => tail < LEAST_TAIL)) return new Float64Array(0);
  const logs = tails.map(Math.log);
  return Float64Array.from(
    ANGLES,
    (_, order) =>
      (2 / NODES) *
      dot(
        logs,
        ANGLES.map((angle) => Math.cos(order * angle)),
      ),
  );
}

/** Clenshaw's recurrence, for x from -1 to 1. */
function sumSeries(series: Float64Array, x: number): number {
  let last = 0;
  let beforeLast = 0;
  for (let order = NODES - 1; order > 0; order--) {
    const term = series[order] - beforeLast + 2 * x * last;
    beforeLast = last;
    last = term;
  }
  return series[0] / 2 - beforeLast + x * last;
}

/** `fTail` for many rows. It interpolates between a few values of the tail, as closely as those are known. */
export function interpolatedFTail(df1: number, df2: number): (f: number) => number {
  const pieces = new Map<number, Float64Array>();
  return (f) => {
    const place = Math.sqrt(df1 * f) / PIECE;
    if (!(place > 0 && place < MOST_PIECES)) return fTail(f, df1, df2);
    const piece = place | 0;
    let series = pieces.get(piece);
    if (!series) pieces.set(piece, (series = seriesOn(piece, df1, df2)));
    return series.length > 0 ? Math.min(1, Math.exp(sumSeries(series, 2 * (place - piece) - 1))) : fTail(f, df1, df2);
  };
}
