import { gatherInto, inGroups, stageShifts } from './lines';
import { heightOf, slice, widthOf, type View } from './view';
import { kernel, memory, RESULT, SIDE, WHOLE_DEPTH } from './workspace';

// Statistics of the columns of a view. Only `columnSquares` heeds its centring.

/** Two lines of results, with room for the kernels to round up. */
const [FIRST, SECOND] = [RESULT, RESULT + 2 * SIDE];

function forEachGroup(view: View, left: number, right: number, use: (lines: number, count: number) => void): void {
  for (let top = 0; top < heightOf(view); top += SIDE)
    inGroups(slice(view, top, top + SIDE, left, right), (lines, _shifts, count) => use(lines, count));
}

/** Sums differences from the first row, so that a constant column's mean is exact and a large offset costs nothing. */
export function writeMeans(view: View, means: Float64Array): void {
  const rows = heightOf(view);
  for (let left = 0; rows > 0 && left < means.length; left += SIDE) {
    const width = Math.min(SIDE, means.length - left);
    gatherInto(FIRST, view.data, view.rows.at[0], view.columns.at.subarray(left, left + width));
    memory.fill(0, SECOND, SECOND + width + 1);
    forEachGroup(view, left, left + width, (lines, count) =>
      kernel.addLines(lines, count, 8 * width, 8 * FIRST, 8 * SECOND),
    );
    for (let column = 0; column < width; column++)
      means[left + column] = memory[FIRST + column] + memory[SECOND + column] / rows;
  }
}

/** The least and the greatest value of each column, passing over NaN. */
export function columnBounds(view: View): { least: Float64Array; most: Float64Array } {
  const [least, most] = [new Float64Array(widthOf(view)), new Float64Array(widthOf(view))];
  for (let left = 0; left < least.length; left += SIDE) {
    const width = Math.min(SIDE, least.length - left);
    memory.fill(Infinity, FIRST, FIRST + width).fill(-Infinity, SECOND, SECOND + width);
    forEachGroup(view, left, left + width, (lines, count) =>
      kernel.boundLines(lines, count, 8 * width, 8 * FIRST, 8 * SECOND),
    );
    least.set(memory.subarray(FIRST, FIRST + width), left);
    most.set(memory.subarray(SECOND, SECOND + width), left);
  }
  return { least, most };
}

/** Each column's sum of squares. */
export function columnSquares(view: View): Float64Array {
  const sums = new Float64Array(widthOf(view));
  for (let left = 0; left < sums.length; left += SIDE) {
    const width = Math.min(SIDE, sums.length - left);
    memory.fill(0, FIRST, FIRST + width + 1);
    // There is room for the shifts of this many rows.
    for (let top = 0; top < heightOf(view); top += WHOLE_DEPTH) {
      const part = slice(view, top, top + WHOLE_DEPTH, left, left + width);
      stageShifts(part);
      inGroups(part, (lines, shifts, count) => kernel.addSquares(lines, shifts, count, 8 * width, 8 * FIRST));
    }
    sums.set(memory.subarray(FIRST, FIRST + width), left);
  }
  return sums;
}
