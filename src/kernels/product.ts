import wasm from '../../build/product.wasm';
import { zeros, type Dense } from './dense';
import { heightOf, viewOf, widthOf, type View } from './view';

interface Kernel {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  addStrip(...args: number[]): void;
}

/** Products are made in patches of SIDE x SIDE, from operands packed DEPTH columns at a time to stay in cache. */
const SIDE = 256;
const DEPTH = 128;
const PACKED_A = 0;
const PACKED_B = SIDE * DEPTH;
const PATCH = 2 * SIDE * DEPTH;
const PAGE_BYTES = 65_536;

const kernel = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports as Kernel;
kernel.memory.grow(((PATCH + SIDE * SIDE) * 8) / PAGE_BYTES);
const memory = new Float64Array(kernel.memory.buffer);
const ONES = new Float64Array(DEPTH).fill(1);

interface Shape {
  /** b is a, so that only the lower triangle of the product is needed. */
  symmetric?: boolean;
  /** b is lower triangular. */
  triangular?: boolean;
  /** Multiplies each column of both operands. */
  scale?: Float64Array;
}

/** Copies `height` x `depth` entries into panels of four interleaved rows. The last row pads the last panel. */
function pack(
  view: View,
  top: number,
  height: number,
  left: number,
  depth: number,
  scale: Float64Array,
  to: number,
): void {
  const { data, shift, rows } = view;
  const { at, shiftAt } = view.columns;
  const last = top + height - 1;
  for (let row0 = top; row0 <= last; row0 += 4) {
    const row1 = Math.min(row0 + 1, last);
    const row2 = Math.min(row0 + 2, last);
    const row3 = Math.min(row0 + 3, last);
    const start0 = rows.at[row0];
    const start1 = rows.at[row1];
    const start2 = rows.at[row2];
    const start3 = rows.at[row3];
    const shift0 = rows.shiftAt[row0];
    const shift1 = rows.shiftAt[row1];
    const shift2 = rows.shiftAt[row2];
    const shift3 = rows.shiftAt[row3];
    for (let step = 0; step < depth; step++, to += 4) {
      const column = at[left + step];
      const shiftColumn = shiftAt[left + step];
      const factor = scale[step];
      memory[to] = (data[start0 + column] - shift[shift0 + shiftColumn]) * factor;
      memory[to + 1] = (data[start1 + column] - shift[shift1 + shiftColumn]) * factor;
      memory[to + 2] = (data[start2 + column] - shift[shift2 + shiftColumn]) * factor;
      memory[to + 3] = (data[start3 + column] - shift[shift3 + shiftColumn]) * factor;
    }
  }
}

/** Takes one row of a patch: `width` entries of `memory` from `from` on, for the columns from `left` on. */
type TakeRow = (row: number, left: number, width: number, from: number) => void;

function multiply(a: View, b: View, { symmetric, triangular, scale }: Shape, take: TakeRow): void {
  for (let top = 0; top < heightOf(a); top += SIDE) {
    const height = Math.min(SIDE, heightOf(a) - top);
    for (let left = 0; left < (symmetric ? top + 1 : heightOf(b)); left += SIDE) {
      const width = Math.min(SIDE, heightOf(b) - left);
      const onDiagonal = symmetric && left === top;
      const tiles = Math.ceil(width / 4);
      const stride = 4 * tiles;
      const fullDepth = triangular ? left + width : widthOf(a);
      memory.fill(0, PATCH, PATCH + 4 * Math.ceil(height / 4) * stride);
      for (let done = 0; done < fullDepth; done += DEPTH) {
        const depth = Math.min(DEPTH, fullDepth - done);
        const factors = scale?.subarray(done) ?? ONES;
        pack(a, top, height, done, depth, factors, PACKED_A);
        if (!onDiagonal) pack(b, left, width, done, depth, factors, PACKED_B);
        for (let row = 0; row < height; row += 4) {
          kernel.addStrip(
            8 * (PATCH + row * stride),
            8 * stride,
            8 * (PACKED_A + row * depth),
            8 * (onDiagonal ? PACKED_A : PACKED_B),
            32 * depth,
            onDiagonal ? row / 4 + 1 : tiles,
            depth,
            triangular ? left + 4 - done : depth,
            triangular ? 4 : 0,
          );
        }
      }
      for (let row = 0; row < height; row++) take(top + row, left, onDiagonal ? row + 1 : width, PATCH + row * stride);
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
    for (let column = 0; column < width; column++) data[start + at[left + column]] += factor * memory[from + column];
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
    let sum = 0;
    for (let at = from; at < from + width; at++) sum += memory[at] * memory[at];
    sums[row] += sum;
  });
  return sums;
}
