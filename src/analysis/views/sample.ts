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

/** Returns a function that takes each batch's classes in file order and names the rows to plot, evenly spaced in each class. */
export function startSample({ counts: { ofClasses, unknowns } }: Dataset): (classes: Int32Array) => number[] {
  const counts = Float64Array.of(unknowns, ...ofClasses);
  const quotas = Float64Array.from(quotasOf([...counts]));
  const credit = new Float64Array(counts.length);
  return (classes) => {
    const rows: number[] = [];
    for (let row = 0; row < classes.length; row++) {
      const index = classes[row] + 1;
      if ((credit[index] += quotas[index]) < counts[index]) continue;
      credit[index] -= counts[index];
      rows.push(row);
    }
    return rows;
  };
}
