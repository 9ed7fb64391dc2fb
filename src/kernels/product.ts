import wasm from '../../build/product.wasm';
import { zeros, type Dense } from './dense';
import { heightOf, slice, transposed, viewOf, widthOf, type View } from './view';

interface Kernel {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  addStrip(...args: number[]): void;
}

/**
 * A product is made in patches of up to SIDE x SIDE. Its operands are packed DEPTH columns at a time, and the
 * kernel works on BAND rows of each at a time, which fit in the second-level cache.
 */
const SIDE = 1024;
const BAND = 256;
const DEPTH = 128;
const PACKED_A = 0;
const PACKED_B = SIDE * DEPTH;
const PATCH = 2 * SIDE * DEPTH;
const PAGE_BYTES = 65_536;

const kernel = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports as Kernel;
kernel.memory.grow(((PATCH + SIDE * SIDE) * 8) / PAGE_BYTES);
const memory = new Float64Array(kernel.memory.buffer);
const ONES = new Float64Array(SIDE).fill(1);

interface Shape {
  /** b is a, so that only the lower triangle of the product is needed. */
  symmetric?: boolean;
  /** b is lower triangular. */
  triangular?: boolean;
  /** Multiplies each column of both operands. */
  scale?: Float64Array;
}

const padded = (count: number): number => (count + 3) & ~3;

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
function pack(view: View, scale: Float64Array | undefined, to: number): void {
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

/** Takes one row of a patch: `width` entries of `memory` from `from` on, for the columns from `left` on. */
type TakeRow = (row: number, left: number, width: number, from: number) => void;

/** Multiplies the packed operands into the patch. `firstDepth` is where the first tile of a triangular b ends. */
function multiplyPacked(
  height: number,
  width: number,
  depth: number,
  onDiagonal: boolean,
  firstDepth: number | null,
): void {
  const stride = padded(width);
  const panel = 4 * padded(depth);
  const packedB = onDiagonal ? PACKED_A : PACKED_B;
  for (let left = 0; left < width; left += BAND) {
    for (let row = onDiagonal ? left : 0; row < height; row += 4) {
      const tiles = Math.min(BAND, (onDiagonal ? row + 4 : stride) - left) / 4;
      const out = PATCH + row * stride + left;
      const a = PACKED_A + (row / 4) * panel;
      const b = packedB + (left / 4) * panel;
      kernel.addStrip(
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

function multiply(a: View, b: View, { symmetric, triangular, scale }: Shape, take: TakeRow): void {
  const patchHeight = symmetric || heightOf(b) > BAND ? SIDE : BAND;
  for (let top = 0; top < heightOf(a); top += patchHeight) {
    const height = Math.min(patchHeight, heightOf(a) - top);
    for (let left = 0; left < (symmetric ? top + 1 : heightOf(b)); left += SIDE) {
      const width = Math.min(SIDE, heightOf(b) - left);
      const onDiagonal = symmetric === true && left === top;
      const fullDepth = triangular ? left + width : widthOf(a);
      memory.fill(0, PATCH, PATCH + padded(height) * padded(width));
      for (let done = 0; done < fullDepth; done += DEPTH) {
        const depth = Math.min(DEPTH, fullDepth - done);
        const factors = scale?.subarray(done);
        pack(slice(a, top, top + height, done, done + depth), factors, PACKED_A);
        if (!onDiagonal) pack(slice(b, left, left + width, done, done + depth), factors, PACKED_B);
        multiplyPacked(height, width, depth, onDiagonal, triangular ? left + 4 - done : null);
      }
      for (let row = 0; row < height; row++)
        take(top + row, left, onDiagonal ? row + 1 : width, PATCH + row * padded(width));
    }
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
  const { data, rows, columns } = viewOf(target);
  const { at } = columns;
  multiply(viewOf(a), viewOf(b), shape, (row, left, width, from) => {
    const start = rows.at[row];
    const patch = memory;
    for (let column = 0; column < width; column++)
      data[(start + at[(left + column) | 0]) | 0] += factor * patch[(from + column) | 0];
  });
}

/** a · b': each row of a times each row of b. */
export function product(a: Dense | View, b: Dense | View, shape: Shape = {}): Dense {
  const [first, second] = [viewOf(a), viewOf(b)];
  const result = zeros(heightOf(first), heightOf(second));
  addProduct(result, 1, first, second, shape);
  return result;
}

/** The lower triangle of a · a', with zeros above it. */
export function lowerGram(a: Dense | View, scale?: Float64Array): Dense {
  const view = viewOf(a);
  return product(view, view, { symmetric: true, scale });
}

/** The squared length of each row of a · b', which is never held whole. */
export function productSquares(a: View, b: Dense | View, shape: Shape = {}): Float64Array {
  const sums = new Float64Array(heightOf(a));
  multiply(a, viewOf(b), shape, (row, _left, width, from) => {
    const patch = memory;
    let sum = 0;
    for (let at = from; at < from + width; at++) sum += patch[at] * patch[at];
    sums[row] += sum;
  });
  return sums;
}
