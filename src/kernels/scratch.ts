import { zeros, type Dense } from './dense';
import { memory, SCRATCH, SCRATCH_VALUES } from './workspace';

/** Places in the kernels' memory: the next free one, and the end. They are equal outside `withScratch`. */
let [next, end] = [0, 0];

/**
 * Lets `compute` take scratch matrices, which hold until the next call. Fresh ones for every block would cost more in
 * garbage collection than in arithmetic.
 */
export function withScratch<Value>(compute: () => Value): Value {
  [next, end] = [SCRATCH, SCRATCH + SCRATCH_VALUES];
  try {
    return compute();
  } finally {
    end = next;
  }
}

/** A matrix with any content. Outside `withScratch`, or once its room is used up, it is an ordinary new one. */
export function scratchMatrix(rows: number, columns: number): Dense {
  if (next + rows * columns >= end) return zeros(rows, columns);
  return { rows, columns, data: memory.subarray(next, (next += rows * columns)) };
}
