import { addScaled, zeros, type Dense } from './dense';
import { pack, packWhole, padded } from './packing';
import { scratchMatrix } from './scratch';
import { heightOf, slice, viewOf, widthOf, type View } from './view';
import { DEPTH, kernel, memory, PACKED_A, PACKED_B, PATCH, RESULT, SIDE, WHOLE_DEPTH } from './workspace';

/** The kernel works on this many rows of each operand at a time, which fit in the second-level cache. */
const BAND = 256;

interface Shape {
  /** b is a, so that only the lower triangle of the product is needed. */
  symmetric?: boolean;
  /** b is lower triangular. */
  triangular?: boolean;
  /** Multiplies each column of both operands. */
  scale?: Float64Array;
  /** The product is wanted only if all entries are small whole numbers. */
  whole?: boolean;
}

/** Where the patch in `memory` lies in a product. Its rows are `padded(width)` apart. */
interface Patch {
  top: number;
  left: number;
  height: number;
  width: number;
  /** Only its lower triangle holds. */
  onDiagonal: boolean;
}

/** Multiplies the packed operands into the patch. `firstDepth` is where the first tile of a triangular b ends. */
function multiplyPacked(
  height: number,
  width: number,
  depth: number,
  onDiagonal: boolean,
  firstDepth: number | null,
  whole: boolean,
): void {
  const stride = padded(width);
  const panel = (whole ? 1 : 4) * padded(depth);
  const addStrip = whole ? kernel.addWholeStrip : kernel.addStrip;
  const packedB = onDiagonal ? PACKED_A : PACKED_B;
  for (let left = 0; left < width; left += BAND) {
    for (let row = onDiagonal ? left : 0; row < height; row += 4) {
      const tiles = Math.min(BAND, (onDiagonal ? row + 4 : stride) - left) / 4;
      const out = PATCH + row * stride + left;
      const a = PACKED_A + (row / 4) * panel;
      const b = packedB + (left / 4) * panel;
      addStrip(
        8 * out,
        8 * stride,
        8 * a,
        8 * b,
        8 * panel,
        tiles,
        depth,
        firstDepth === null ? depth : firstDepth + left,
        firstDepth === null ? 0 : 4,
      );
    }
  }
}

/** Returns false where it gave up, as the entries are not `whole`. */
function multiply(
  a: View,
  b: View,
  { symmetric, triangular, scale, whole = false }: Shape,
  take: (patch: Patch) => void,
): boolean {
  const step = whole ? WHOLE_DEPTH : DEPTH;
  const patchHeight = symmetric || heightOf(b) > BAND ? SIDE : BAND;
  for (let top = 0; top < heightOf(a); top += patchHeight) {
    const height = Math.min(patchHeight, heightOf(a) - top);
    for (let left = 0; left < (symmetric ? top + 1 : heightOf(b)); left += SIDE) {
      const width = Math.min(SIDE, heightOf(b) - left);
      const onDiagonal = symmetric === true && left === top;
      const fullDepth = triangular ? left + width : widthOf(a);
      memory.fill(0, PATCH, PATCH + padded(height) * padded(width));
      for (let done = 0; done < fullDepth; done += step) {
        const depth = Math.min(step, fullDepth - done);
        const factors = scale?.subarray(done);
        const packs = (operand: View, first: number, count: number, to: number): boolean => {
          const part = slice(operand, first, first + count, done, done + depth);
          if (!whole) pack(part, factors, to);
          return !whole || packWhole(part, to);
        };
        if (!packs(a, top, height, PACKED_A) || !(onDiagonal || packs(b, left, width, PACKED_B))) return false;
        multiplyPacked(height, width, depth, onDiagonal, triangular ? left + 4 - done : null, whole);
      }
      take({ top, left, height, width, onDiagonal });
    }
  }
  return true;
}

function addPatch(
  { data, rows, columns: { at } }: View,
  factor: number,
  { top, left, height, width, onDiagonal }: Patch,
): void {
  const patch = memory;
  for (let row = 0; row < height; row++) {
    const start = rows.at[top + row];
    const from = PATCH + row * padded(width);
    const count = onDiagonal ? row + 1 : width;
    for (let column = 0; column < count; column++)
      data[(start + at[(left + column) | 0]) | 0] += factor * patch[(from + column) | 0];
  }
}

function copyPatch({ data, columns }: Dense, { top, left, height, width, onDiagonal }: Patch): void {
  if (width === columns && !onDiagonal) {
    kernel.closeUp(8 * PATCH, height, 8 * padded(width), 8 * width, 8 * RESULT);
    return data.set(memory.subarray(RESULT, RESULT + height * width), top * columns);
  }
  for (let row = 0; row < height; row++) {
    const from = PATCH + row * padded(width);
    data.set(memory.subarray(from, from + (onDiagonal ? row + 1 : width)), (top + row) * columns + left);
  }
}

/** target += factor · a · b'. Under `symmetric`, only the lower triangle of the target changes. */
export function addProduct(
  target: Dense | View,
  factor: number,
  a: Dense | View,
  b: Dense | View,
  shape: Shape = {},
): void {
  const view = viewOf(target);
  multiply(viewOf(a), viewOf(b), shape, (patch) => addPatch(view, factor, patch));
}

/** a · b': each row of a times each row of b. */
export function product(a: Dense | View, b: Dense | View, shape: Shape = {}): Dense {
  const [first, second] = [viewOf(a), viewOf(b)];
  const result = zeros(heightOf(first), heightOf(second));
  multiply(first, second, shape, (patch) => copyPatch(result, patch));
  return result;
}

/** The same as a scratch matrix. */
export function scratchProduct(a: View, b: Dense): Dense {
  const result = scratchMatrix(heightOf(a), b.rows);
  multiply(a, viewOf(b), {}, (patch) => copyPatch(result, patch));
  return result;
}

/** The lower triangle of a · a', with zeros above it. */
export function lowerGram(a: Dense | View, scale?: Float64Array): Dense {
  const view = viewOf(a);
  return product(view, view, { symmetric: true, scale });
}

/** The lower triangle of a · a', exactly and three times as fast, if a holds only small whole numbers; otherwise null. */
export function wholeGram(a: View): Dense | null {
  let gram: Dense | null = null;
  const fits = multiply(a, a, { symmetric: true, whole: true }, (patch) =>
    copyPatch((gram ??= zeros(heightOf(a), heightOf(a))), patch),
  );
  return fits ? gram : null;
}

/** The squared length of each row of a · b', which is never held whole. */
export function productSquares(a: View, b: Dense | View, shape: Shape = {}): Float64Array {
  const sums = new Float64Array(heightOf(a));
  multiply(a, viewOf(b), shape, ({ top, height, width }) => {
    kernel.sumSquares(8 * PATCH, height, 8 * padded(width), width, 8 * RESULT);
    addScaled(sums.subarray(top, top + height), 1, memory.subarray(RESULT, RESULT + height));
  });
  return sums;
}
