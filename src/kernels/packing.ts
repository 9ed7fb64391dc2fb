// Operands in the layouts that the product kernels read, in the kernels' own memory.
import wasm from '../../build/product.wasm';
import { grow, type Memory } from './memory';
import { heightOf, transposed, widthOf, type View } from './view';

type Kernel = { memory: Memory } & Record<
  'addStrip' | 'addWholeStrip' | 'packRows' | 'packColumns' | 'packWholeColumns',
  (...args: number[]) => number
>;

/** A product is made in patches of up to SIDE x SIDE, and its operands are packed DEPTH columns at a time. */
export const SIDE = 1024;
export const DEPTH = 128;
/** Small whole numbers take a quarter of the room. This many products of the largest still fit 32 bits. */
export const WHOLE_DEPTH = 496;
const LARGEST_WHOLE = 2047;
/** Lines are copied in about this many values at a time, which stay in the first-level cache. */
const STAGE_VALUES = 4 * SIDE;

/** Places in `memory`, after the kernel's own constants. Each area has room for the kernels to round up. */
const SHIFT_LIST = 256;
const SCALE = SHIFT_LIST + SIDE;
const STAGE = SCALE + SIDE;
export const PACKED_A = STAGE + 2 * STAGE_VALUES;
export const PACKED_B = PACKED_A + SIDE * DEPTH;
export const PATCH = PACKED_B + SIDE * DEPTH;
const SHIFTS = PATCH + SIDE * SIDE;

export const kernel = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports as Kernel;
grow(kernel.memory, 8 * (SHIFTS + (WHOLE_DEPTH + 1) * SIDE));
export const memory = new Float64Array(kernel.memory.buffer);
const shiftList = new Uint32Array(kernel.memory.buffer, 8 * SHIFT_LIST, 2 * SIDE);

export const padded = (count: number): number => (count + 3) & ~3;

function isRun(at: Int32Array): boolean {
  for (let index = 1; index < at.length; index++) if (at[index] !== at[0] + index) return false;
  return true;
}

function gatherInto(to: number, source: Float64Array, start: number, at: Int32Array): void {
  const target = memory;
  // "| 0" spares the engine an overflow check on each index.
  for (let index = 0; index < at.length; index++) target[(to + index) | 0] = source[(start + at[index]) | 0];
}

/** Copies the view's rows from `top` up to `bottom` to the stage, end to end. `together`: its columns are a run. */
function stageLines({ data, rows, columns: { at } }: View, top: number, bottom: number, together: boolean): void {
  const { length } = at;
  for (let row = top, next; row < bottom; row = next) {
    const start = rows.at[row];
    const to = STAGE + (row - top) * length;
    for (next = row + 1; together && next < bottom && rows.at[next] === start + (next - row) * length;) next++;
    const count = (next - row) * length;
    // A native copy pays for its call only on longer runs.
    if (together && (count > 32 || count > length)) memory.set(data.subarray(start + at[0], start + at[0] + count), to);
    else gatherInto(to, data, start, at);
  }
}

/** Copies each distinct shift of the view's rows, and lists for each row where its own lies. */
function stageShifts({ shift, rows, columns: { shiftAt } }: View): void {
  const places = new Map<number, number>();
  for (let row = 0, last = -1, place = 0; row < rows.shiftAt.length; row++) {
    const start = rows.shiftAt[row];
    if (start !== last) {
      place = places.get((last = start)) ?? SHIFTS + places.size * shiftAt.length;
      if (!places.has(start)) gatherInto(place, shift, start, shiftAt);
      places.set(start, place);
    }
    shiftList[row] = 8 * place;
  }
}

/** Stages a view's rows a group at a time, and gives `use` the kernels' first four arguments and the group's first row. */
function inGroups(lines: View, use: (group: number[], top: number) => boolean | void): boolean {
  const [height, length] = [heightOf(lines), widthOf(lines)];
  const step = Math.floor(STAGE_VALUES / length) & ~3;
  const together = isRun(lines.columns.at);
  stageShifts(lines);
  for (let top = 0; top < height; top += step) {
    const count = Math.min(step, height - top);
    stageLines(lines, top, top + count, together);
    if (use([8 * STAGE, 8 * length, 8 * SHIFT_LIST + 4 * top, count], top) === false) return false;
  }
  return true;
}

/** Packs a view into panels of four interleaved rows, reading in the order in which its data lie. */
export function pack(view: View, scale: Float64Array | undefined, to: number): void {
  const depth = widthOf(view);
  const panelBytes = 32 * padded(depth);
  const gapOf = ({ at }: View['rows']): number => Math.abs(at[at.length - 1] - at[0]) / at.length;
  if (scale || gapOf(view.columns) <= gapOf(view.rows)) {
    if (scale) memory.set(scale.subarray(0, depth), SCALE);
    else memory.fill(1, SCALE, SCALE + depth);
    inGroups(
      view,
      (group, top) => void kernel.packRows(...group, 8 * to + (top / 4) * panelBytes, panelBytes, 8 * SCALE),
    );
  } else {
    inGroups(transposed(view), (group, left) => void kernel.packColumns(...group, 8 * to + 32 * left, panelBytes));
  }
}

/** Packs a view as 16-bit numbers. Returns false as soon as an entry is not a small whole number. */
export function packWhole(view: View, to: number): boolean {
  return inGroups(transposed(view), (group, left) => {
    const [, lineBytes, , count] = group;
    // An odd column out is paired with one that is its own shift, and so zero.
    if (count % 2 === 1) {
      memory.fill(0, STAGE + (count * lineBytes) / 8, STAGE + ((count + 1) * lineBytes) / 8);
      shiftList[left + count] = 8 * STAGE + count * lineBytes;
    }
    return kernel.packWholeColumns(...group, 8 * (to + left), 8 * padded(widthOf(view)), LARGEST_WHOLE) === 1;
  });
}
