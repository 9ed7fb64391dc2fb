// The matrix kernels, and the layout of their memory.
import wasm from '../../build/product.wasm';
import { PAGE_BYTES } from './memory';

type Kernel = Record<
  | 'addStrip'
  | 'addWholeStrip'
  | 'packRows'
  | 'packColumns'
  | 'packWholeColumns'
  | 'addLines'
  | 'addSquares'
  | 'boundLines'
  | 'closeUp'
  | 'sumSquares',
  (...args: number[]) => number
>;

/** A product is made in patches of up to SIDE x SIDE, and its operands are packed DEPTH columns at a time. */
export const SIDE = 1024;
export const DEPTH = 128;
/** Small whole numbers take a quarter of the room. This many products of the largest still fit 32 bits. */
export const WHOLE_DEPTH = 496;
/** Lines from elsewhere are copied in about this many values at a time, which stay in the first-level cache. */
export const STAGE_VALUES = 4 * SIDE;
export const SCRATCH_VALUES = 2 ** 21;
const BLOCK_VALUES = 2 ** 22;

/** Places in `memory`, after the kernel's own constants. Each area has room for the kernels to round up. */
export const LINE_LIST = 256;
export const SHIFT_LIST = LINE_LIST + SIDE;
export const SCALE = SHIFT_LIST + SIDE;
export const STAGE = SCALE + SIDE;
export const PACKED_A = STAGE + 2 * STAGE_VALUES;
export const PACKED_B = PACKED_A + SIDE * DEPTH;
export const PATCH = PACKED_B + SIDE * DEPTH;
export const RESULT = PATCH + SIDE * SIDE;
export const SHIFTS = RESULT + SIDE * SIDE + SIDE;
export const SCRATCH = SHIFTS + (WHOLE_DEPTH + 1) * SIDE;
const BLOCK = SCRATCH + SCRATCH_VALUES;

// Pages cost nothing until they are used. It never grows, as that would void every view of it.
const pages = new WebAssembly.Memory({ initial: Math.ceil((8 * (BLOCK + BLOCK_VALUES + SIDE)) / PAGE_BYTES) });
export const kernel = {
  ...(new WebAssembly.Instance(new WebAssembly.Module(wasm), { env: { memory: pages } }).exports as Kernel),
};
export const memory = new Float64Array(pages.buffer);

let lent = false;

/** Room for a block's values, with any content. One borrower at a time gets it where the kernels read without a copy. */
export function borrowValues(count: number): Float64Array {
  if (lent || count > BLOCK_VALUES) return new Float64Array(count);
  lent = true;
  return memory.subarray(BLOCK, BLOCK + count);
}

export function returnValues(values: Float64Array): void {
  if (values.buffer === memory.buffer) lent = false;
}
