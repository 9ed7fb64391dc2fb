import { inGroups, listZeroLine, stageShifts } from './lines';
import { heightOf, transposed, widthOf, type View } from './view';
import { kernel, memory, SCALE } from './workspace';

// Operands in the layouts that the product kernels read.

const LARGEST_WHOLE = 2047;

export const padded = (count: number): number => (count + 3) & ~3;

const gapOf = ({ at }: View['rows']): number => Math.abs(at[at.length - 1] - at[0]) / at.length;

/** Packs a view into panels of four interleaved rows, reading in the order in which its data lie. */
export function pack(view: View, scale: Float64Array | undefined, to: number): void {
  const depth = widthOf(view);
  const panelBytes = 32 * padded(depth);
  if (scale || gapOf(view.columns) <= gapOf(view.rows)) {
    if (scale) memory.set(scale.subarray(0, depth), SCALE);
    else memory.fill(1, SCALE, SCALE + depth);
    stageShifts(view);
    inGroups(view, (lines, shifts, count, top) =>
      kernel.packRows(lines, 8 * depth, shifts, count, 8 * to + (top / 4) * panelBytes, panelBytes, 8 * SCALE),
    );
  } else {
    const columns = transposed(view);
    stageShifts(columns);
    inGroups(columns, (lines, shifts, count, left) =>
      kernel.packColumns(lines, 8 * heightOf(view), shifts, count, 8 * to + 32 * left, panelBytes),
    );
  }
}

/** Packs a view as 16-bit numbers. Returns false as soon as an entry is not a small whole number. */
export function packWhole(view: View, to: number): boolean {
  const columns = transposed(view);
  const panelBytes = 8 * padded(widthOf(view));
  stageShifts(columns);
  return inGroups(columns, (lines, shifts, count, left) => {
    // An odd column out is paired with zeros.
    if (count % 2 === 1) listZeroLine(left + count);
    const lineBytes = 8 * heightOf(view);
    return kernel.packWholeColumns(lines, lineBytes, shifts, count, 8 * (to + left), panelBytes, LARGEST_WHOLE) === 1;
  });
}
