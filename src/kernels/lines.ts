import { heightOf, widthOf, type View } from './view';
import { LINE_LIST, memory, SHIFT_LIST, SHIFTS, SIDE, STAGE, STAGE_VALUES } from './workspace';

// Hands the rows of a view to the kernels, as lists of addresses in their memory.

const lineList = new Uint32Array(memory.buffer, 8 * LINE_LIST, 2 * SIDE);
const shiftList = new Uint32Array(memory.buffer, 8 * SHIFT_LIST, 2 * SIDE);

function isRun(at: Int32Array): boolean {
  for (let index = 1; index < at.length; index++) if (at[index] !== at[0] + index) return false;
  return true;
}

export function gatherInto(to: number, source: Float64Array, start: number, at: Int32Array): void {
  const target = memory;
  // "| 0" spares the engine an overflow check on each index.
  for (let index = 0; index < at.length; index++) target[(to + index) | 0] = source[(start + at[index]) | 0];
}

/** Lists lines that lie in the kernels' memory, each `origin` bytes beyond its start. */
function listLines(starts: Int32Array, origin: number): void {
  for (let row = 0; row < starts.length; row++) lineList[row] = origin + 8 * starts[row];
}

/** Copies the view's rows from `top` up to `bottom` to the stage, and lists them. `together`: its columns are a run. */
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
  for (let row = top; row < bottom; row++) lineList[row] = 8 * (STAGE + (row - top) * length);
}

/** Copies each distinct shift of the view's rows, and lists for each row where its own lies. */
export function stageShifts({ shift, rows, columns: { shiftAt } }: View): void {
  const places = new Map<number, number>();
  for (let row = 0, last = -1, place = 0; row < rows.shiftAt.length; row++) {
    const start = rows.shiftAt[row];
    if (start !== last) {
      place = places.get((last = start)) ?? -1;
      if (place < 0) {
        place = SHIFTS + places.size * shiftAt.length;
        gatherInto(place, shift, start, shiftAt);
        places.set(start, place);
      }
    }
    shiftList[row] = 8 * place;
  }
}

/** Lists after the last of `count` lines one that is its own shift, and so zero. */
export function listZeroLine(count: number): void {
  lineList[count] = shiftList[count] = shiftList[0];
}

/**
 * Lists the rows of a view of up to SIDE x SIDE a group at a time, and gives `use` the addresses of the group's two
 * lists, its size and its first row. Stops, and returns false, once `use` does.
 */
export function inGroups(
  view: View,
  use: (lines: number, shifts: number, count: number, top: number) => unknown,
): boolean {
  const { data, rows, columns } = view;
  const height = heightOf(view);
  const together = isRun(columns.at);
  const inPlace = together && data.buffer === memory.buffer;
  const step = inPlace ? height : Math.floor(STAGE_VALUES / widthOf(view)) & ~3;
  for (let top = 0; top < height; top += step) {
    const count = Math.min(step, height - top);
    if (inPlace) listLines(rows.at, data.byteOffset + 8 * columns.at[0]);
    else stageLines(view, top, top + count, together);
    if (use(8 * LINE_LIST + 4 * top, 8 * SHIFT_LIST + 4 * top, count, top) === false) return false;
  }
  return true;
}
