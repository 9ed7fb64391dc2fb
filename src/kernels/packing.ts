// Operands in the layouts that the product kernels read, in the kernels' own memory.
import wasm from '../../build/product.wasm';
import { grow, type Memory } from './memory';
import { heightOf, transposed, widthOf, type View } from './view';

interface Kernel {
  memory: Memory;
  addStrip(...args: number[]): void;
  addWholeStrip(...args: number[]): void;
}

/** A product is made in patches of up to SIDE x SIDE, and its operands are packed DEPTH columns at a time. */
export const SIDE = 1024;
export const DEPTH = 128;
/** Small whole numbers take a quarter of the room. This many products of the largest still fit 32 bits. */
export const WHOLE_DEPTH = 496;
const LARGEST_WHOLE = 2047;

/** Places in `memory`. */
export const PACKED_A = 0;
export const PACKED_B = SIDE * DEPTH;
export const PATCH = 2 * SIDE * DEPTH;

export const kernel = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports as Kernel;
grow(kernel.memory, 8 * (PATCH + SIDE * SIDE));
export const memory = new Float64Array(kernel.memory.buffer);
const words = new Int32Array(kernel.memory.buffer);
const ONES = new Float64Array(SIDE).fill(1);

export const padded = (count: number): number => (count + 3) & ~3;

/**
 * Copies four rows of a view, from `first` on, with the last row standing in for any beyond it. Entry k of the n-th
 * of them goes to `to` + n · `lineStep` + (k div 4) · `quadStep` + (k mod 4) · `step`.
 */
function copyFour(
  view: View,
  first: number,
  scale: Float64Array,
  to: number,
  lineStep: number,
  step: number,
  quadStep: number,
): void {
  const { data, shift, rows } = view;
  const { at, shiftAt } = view.columns;
  const packed = memory;
  const last = rows.at.length - 1;
  const second = Math.min(first + 1, last);
  const third = Math.min(first + 2, last);
  const fourth = Math.min(first + 3, last);
  const start0 = rows.at[first];
  const start1 = rows.at[second];
  const start2 = rows.at[third];
  const start3 = rows.at[fourth];
  const shift0 = rows.shiftAt[first];
  const shift1 = rows.shiftAt[second];
  const shift2 = rows.shiftAt[third];
  const shift3 = rows.shiftAt[fourth];
  // "| 0" spares the engine an overflow check on each index.
  for (let index = 0; index < at.length; index++) {
    const column = at[index];
    const shiftColumn = shiftAt[index];
    const factor = scale[index];
    let place = (to + Math.imul(index >> 2, quadStep) + Math.imul(index & 3, step)) | 0;
    packed[place] = (data[(start0 + column) | 0] - shift[(shift0 + shiftColumn) | 0]) * factor;
    packed[(place = (place + lineStep) | 0)] =
      (data[(start1 + column) | 0] - shift[(shift1 + shiftColumn) | 0]) * factor;
    packed[(place = (place + lineStep) | 0)] =
      (data[(start2 + column) | 0] - shift[(shift2 + shiftColumn) | 0]) * factor;
    packed[(place + lineStep) | 0] = (data[(start3 + column) | 0] - shift[(shift3 + shiftColumn) | 0]) * factor;
  }
}

/** Packs a view into panels of four interleaved rows, reading in the order in which its data lie. */
export function pack(view: View, scale: Float64Array | undefined, to: number): void {
  const panel = 4 * padded(widthOf(view));
  const gapOf = ({ at }: View['rows']): number => Math.abs(at[at.length - 1] - at[0]) / at.length;
  if (scale || gapOf(view.columns) <= gapOf(view.rows)) {
    for (let row = 0; row < heightOf(view); row += 4)
      copyFour(view, row, scale ?? ONES, to + (row / 4) * panel, 1, 4, 16);
  } else {
    const turned = transposed(view);
    for (let column = 0; column < widthOf(view); column += 4)
      copyFour(turned, column, ONES, to + 4 * column, 4, 1, panel);
  }
}

/**
 * Packs a view whose columns lie together in memory as 16-bit numbers, two columns to a word, with zeros past the
 * last. Returns false as soon as an entry is not a small whole number.
 */
export function packWhole({ data, shift, rows, columns }: View, to: number): boolean {
  const { at, shiftAt } = rows;
  const packed = words;
  const depth = columns.at.length;
  const panel = 2 * padded(depth);
  for (let column = 0; column < depth; column += 2) {
    const next = Math.min(column + 1, depth - 1);
    const kept = next > column ? -1 : 0;
    const start = columns.at[column];
    const shiftStart = columns.shiftAt[column];
    const nextStart = columns.at[next];
    const nextShiftStart = columns.shiftAt[next];
    const first = 2 * (to + column);
    for (let row = 0; row < at.length; row++) {
      const low = data[(start + at[row]) | 0] - shift[(shiftStart + shiftAt[row]) | 0];
      const high = data[(nextStart + at[row]) | 0] - shift[(nextShiftStart + shiftAt[row]) | 0];
      if (Math.abs(low) > LARGEST_WHOLE || Math.abs(high) > LARGEST_WHOLE) return false;
      if ((low | 0) !== low || (high | 0) !== high) return false;
      packed[(first + Math.imul(row >> 2, panel) + (row & 3)) | 0] = (low & 0xffff) | ((high << 16) & kept);
    }
  }
  return true;
}
