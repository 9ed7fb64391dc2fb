import { columnSquares, viewOf } from '../kernels/view';
import { betweenRows, type Moments } from '../lda/moments';
import { diagonalOf } from '../lda/scatter';

/** The `count` candidates with the largest scores, best first. Equal scores keep their order. */
export function largest(scores: Float64Array, candidates: number[], count: number): number[] {
  const sorted = Float64Array.from(candidates, (candidate) => scores[candidate]).sort();
  const least = sorted[Math.max(sorted.length - count, 0)];
  return candidates
    .filter((candidate) => scores[candidate] >= least)
    .sort((first, second) => scores[second] - scores[first])
    .slice(0, count);
}

/** The features with the largest one-way F, best first. */
export function rankByF({ counts, means, within }: Moments, candidates: number[], count: number): number[] {
  const diagonal = diagonalOf(within);
  const ratios = columnSquares(viewOf(betweenRows(counts, means, 1))).map(
    (squares, feature) => squares / diagonal[feature],
  );
  return largest(ratios, candidates, count);
}
