import { CAPS } from '../../contract/limits';
import { sum } from '../../kernels/dense';
import type { Dataset } from '../data/dataset';

/** Half the points are shared equally, so that a rare class shows; the rest go by size. */
function quotasOf(counts: number[]): number[] {
  if (sum(counts) <= CAPS.points) return counts;
  const floors = counts.map((count) => Math.min(count, Math.floor(CAPS.points / 2 / counts.length)));
  const share = (CAPS.points - sum(floors)) / (sum(counts) - sum(floors));
  return counts.map((count, index) => floors[index] + Math.floor(share * (count - floors[index])));
}

/** Of each kind of flagged row, all are plotted up to this many, and evenly spaced ones beyond. */
export const MOST_FLAGGED = CAPS.points / 2;

/** Chooses the rows to plot: an even sample of each class, and the rows that are misclassified, unknown or atypical. */
export interface Sample {
  /** Takes each batch in file order, and names the rows that may be plotted. */
  take(classes: Int32Array, predicted: Int32Array, atypical: Uint8Array): number[];
  /** After the last batch: of a list with an item for each row taken, the items that are plotted. */
  thin<Item>(items: Item[]): Item[];
}

export function sampleOf({ counts: { ofClasses, unknowns } }: Dataset): Sample {
  const counts = Float64Array.of(unknowns, ...ofClasses);
  const quotas = Float64Array.from(quotasOf([...counts]));
  const credit = new Float64Array(counts.length);
  // Misclassified, unknown and atypical rows are counted apart, so that many of one kind never crowd out another.
  // Every stride-th row of a kind is kept. A stride only doubles, so it passes over no row that a later one keeps.
  const seen = [0, 0, 0];
  const strides = [1, 1, 1];
  /** For each row taken: null if the even sample has it, or else its place among the rows of each kind, -1 for none. */
  const taken: (number[] | null)[] = [];
  const isKept = (place: number, kind: number): boolean => place >= 0 && place % strides[kind] === 0;
  const placeAmong = (kind: number): number => {
    if (seen[kind] >= MOST_FLAGGED * strides[kind]) strides[kind] *= 2;
    return seen[kind]++;
  };
  return {
    take(classes, predicted, atypical) {
      const rows: number[] = [];
      for (let row = 0; row < classes.length; row++) {
        const own = classes[row];
        const isEven = (credit[own + 1] += quotas[own + 1]) >= counts[own + 1];
        if (isEven) credit[own + 1] -= counts[own + 1];
        else if (own === predicted[row] && !atypical[row]) continue;
        const wrong = own >= 0 && own !== predicted[row] ? placeAmong(0) : -1;
        const unknown = own < 0 ? placeAmong(1) : -1;
        const remote = atypical[row] ? placeAmong(2) : -1;
        if (!isEven && !isKept(wrong, 0) && !isKept(unknown, 1) && !isKept(remote, 2)) continue;
        taken.push(isEven ? null : [wrong, unknown, remote]);
        rows.push(row);
      }
      return rows;
    },
    thin: (items) => items.filter((_, at) => taken[at]?.some(isKept) ?? true),
  };
}
