import { columnSquares } from '../kernels/columns';
import { valuesAt } from '../kernels/dense';
import { viewOf } from '../kernels/view';
import { betweenRows } from '../lda/moments';
import { evenlySpaced } from '../lda/shuffle';
import type { Spread } from '../lda/spread';

/** About this many scores are sampled for a bound that most of the others fall below. */
const SAMPLED = 512;

/** The `count` candidates with the largest scores, best first. Equal scores keep their order. */
export function largest(scores: Float64Array, candidates: number[], count: number): number[] {
  const sample = valuesAt(
    scores,
    evenlySpaced(candidates.length, SAMPLED).map((place) => candidates[place]),
  ).sort();
  const bound = sample[sample.length - 8 - Math.ceil((1.25 * count * sample.length) / candidates.length)] ?? -Infinity;
  const above = candidates.filter((candidate) => scores[candidate] >= bound);
  return (above.length < count ? [...candidates] : above)
    .sort((first, second) => scores[second] - scores[first])
    .slice(0, count);
}

/** The features with the largest one-way F, best first. */
export function rankByF({ counts, means, squares }: Spread, candidates: number[], count: number): number[] {
  const ratios = columnSquares(viewOf(betweenRows(counts, means, 1)));
  for (let feature = 0; feature < ratios.length; feature++) ratios[feature] /= squares[feature];
  return largest(ratios, candidates, count);
}
