import { addScaled, rowOf, zeros } from '../kernels/dense';
import type { Moments } from './moments';
import { diagonalOf } from './scatter';

/** Moments without the products of different features: `squares` is the diagonal of Sw. */
export interface Spread extends Pick<Moments, 'counts' | 'means'> {
  squares: Float64Array;
}

/** What a subtraction leaves of a sum of squares is rounding, up to this share of it. */
const CANCELLED = 1e-10;

export function spreadOf({ counts, means, within }: Moments): Spread {
  return { counts, means, squares: diagonalOf(within) };
}

/** The spread of the rows that are left when a part is taken away: Chan's update, backwards. */
export function spreadWithout(all: Spread, part: Spread): Spread {
  const counts = all.counts.map((count, index) => count - part.counts[index]);
  const means = zeros(counts.length, all.means.columns);
  const squares = all.squares.slice();
  addScaled(squares, -1, part.squares);
  counts.forEach((count, index) => {
    if (count === 0) return;
    const [whole, taken, left] = [all.means, part.means, means].map((each) => rowOf(each, index));
    const ratio = part.counts[index] / count;
    const weight = ratio * all.counts[index];
    for (let feature = 0; feature < left.length; feature++) {
      const offset = whole[feature] - taken[feature];
      left[feature] = whole[feature] + ratio * offset;
      squares[feature] -= weight * offset * offset;
    }
  });
  for (let feature = 0; feature < squares.length; feature++)
    if (squares[feature] <= CANCELLED * all.squares[feature]) squares[feature] = 0;
  return { counts, means, squares };
}
