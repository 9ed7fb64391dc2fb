import { dot, tabulate, type Dense } from '../kernels/dense';
import { changeRows, type AlongRow } from './along-row';
import type { TransformKind } from './transform';

/** The Savitzky-Golay first derivative: the slope, per column, of a parabola fitted to the `window` nearest columns. */
export interface Derivative extends AlongRow {
  kind: 'derivative';
  window: number;
}

/** Row i holds the weights that give the parabola's slope at place i of the window. */
export function slopeWeights(window: number): Dense {
  const offsets = Array.from({ length: window }, (_, place) => place - (window - 1) / 2);
  // The offsets and their centred squares are orthogonal, so each coefficient is a simple regression.
  const squares = offsets.map((offset) => offset ** 2 - dot(offsets, offsets) / window);
  const [linear, quadratic] = [dot(offsets, offsets), dot(squares, squares)];
  return tabulate(
    window,
    window,
    (at, place) => offsets[place] / linear + (2 * offsets[at] * squares[place]) / quadratic,
  );
}

/** Where the window for a place starts. Near the ends it stops at the edge, as in SciPy's mode "interp". */
export function windowStart(place: number, window: number, count: number): number {
  return Math.max(0, Math.min(count - window, place - (window >> 1)));
}

export const derivative: TransformKind<Derivative> = {
  apply(transform, rows) {
    const { window, columns } = transform;
    const weights = slopeWeights(window).data;
    const before = new Float64Array(columns.length);
    return changeRows(transform, rows, (values) => {
      before.set(values);
      for (let place = 0; place < values.length; place++) {
        const first = windowStart(place, window, values.length);
        const own = (place - first) * window;
        let slope = 0;
        for (let step = 0; step < window; step++) slope += weights[own + step] * (before[first + step] - before[place]);
        values[place] = slope;
      }
    });
  },
};
