import wasm from '../../build/numbers.wasm';
import { grow, type Memory } from './memory';

type Exports = Record<'LOOK_AHEAD' | 'MOST_VALUES' | 'STOP' | 'VALUES' | 'TEXT', { value: number }> & {
  memory: Memory;
  readNumbers(start: number, delimiter: number, point: number, count: number): number;
};

const compiled = new WebAssembly.Module(wasm);

/** Room for text, in the memory of the kernel that reads numbers from it. */
export class NumberText {
  private readonly kernel = new WebAssembly.Instance(compiled).exports as Exports;
  private readonly mostValues = this.kernel.MOST_VALUES.value;
  private stop!: Uint32Array;
  /** For each length, the kernel's first values: a new view for each row would cost more than its copy. */
  private firstValues: Float64Array[] = [];

  /** At least `length` bytes, with the text so far in them. Views given earlier are no longer valid. */
  reserve(length: number): Uint8Array<ArrayBuffer> {
    const { memory, TEXT, LOOK_AHEAD, STOP } = this.kernel;
    grow(memory, TEXT.value + length + LOOK_AHEAD.value);
    this.stop = new Uint32Array(memory.buffer, STOP.value, 2);
    this.firstValues = [];
    return new Uint8Array(memory.buffer, TEXT.value, length);
  }

  /** Where the last read stopped: past a delimiter, or at a line end. */
  get at(): number {
    return this.stop[0];
  }

  get ended(): boolean {
    return this.stop[1] === 1;
  }

  /** Reads up to `count` fields that are plain numbers into `values` from `offset` on, and returns how many it read. */
  read(start: number, delimiter: number, point: number, values: Float64Array, offset: number, count: number): number {
    const { kernel } = this;
    for (let done = 0, at = start; ; at = this.at) {
      const read = kernel.readNumbers(at, delimiter, point, Math.min(count - done, this.mostValues));
      const found = (this.firstValues[read] ??= new Float64Array(kernel.memory.buffer, kernel.VALUES.value, read));
      values.set(found, offset + done);
      done += read;
      if (done === count || read < this.mostValues || this.ended) return done;
    }
  }
}
