import wasm from '../../build/numbers.wasm';
import { grow, type Memory } from './memory';

type Constant =
  'LOOK_AHEAD' | 'MOST_VALUES' | 'MOST_AHEAD' | 'MOST_STEPS' | 'STEPS' | 'RUNS' | 'STOP' | 'VALUES' | 'TEXT';
type Exports = Record<Constant, { value: number }> & {
  memory: Memory;
  readNumbers(start: number, delimiter: number, point: number, count: number, place: number): number;
  readRecords(...args: number[]): number;
};

/** How the records of a text are made up. */
export interface RecordLayout {
  delimiter: number;
  point: number;
  /** Two numbers for each step: how many numbers follow, or 0 for one other field, and their place in a row. */
  steps: Int32Array;
  /** How many values a row has. */
  width: number;
}

/** The numbers that describe each of `NumberText.runs`. */
export const RUN = { start: 0, place: 1, count: 2, stop: 3, ended: 4, size: 5 } as const;

const compiled = new WebAssembly.Module(wasm);

/** Room for text, in the memory of the kernel that reads numbers from it. */
export class NumberText {
  /** What `readRecords` found. */
  runs!: Int32Array;
  private readonly kernel = { ...(new WebAssembly.Instance(compiled).exports as Exports) };
  private readonly mostValues = this.kernel.MOST_VALUES.value;
  private readonly mostAhead = this.kernel.MOST_AHEAD.value;
  private stop!: Int32Array;
  private steps!: Int32Array;
  /** For each length, the kernel's first values: a new view for each row would cost more than its copy. */
  private views: Float64Array[] = [];

  /** At least `length` bytes, with the text so far in them. Views given earlier are no longer valid. */
  reserve(length: number): Uint8Array<ArrayBuffer> {
    const { memory, TEXT, LOOK_AHEAD, STOP, RUNS, STEPS, MOST_STEPS } = this.kernel;
    grow(memory, TEXT.value + length + LOOK_AHEAD.value);
    this.stop = new Int32Array(memory.buffer, STOP.value, 2);
    this.runs = new Int32Array(memory.buffer, RUNS.value, RUN.size * this.mostAhead);
    this.steps = new Int32Array(memory.buffer, STEPS.value, 2 * MOST_STEPS.value);
    this.views = new Array(this.mostAhead + 1);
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
    for (let done = 0, at = start; ; at = this.at) {
      const read = this.kernel.readNumbers(at, delimiter, point, Math.min(count - done, this.mostValues), 0);
      values.set(this.firstValues(read), offset + done);
      done += read;
      if (done === count || read < this.mostValues || this.ended) return done;
    }
  }

  /**
   * Reads the numbers of up to `rows` records into rows of `values` from `offset` on, and returns how many `runs` they
   * had. The other places of those rows get any value. Long rows are not read, as they would gain nothing.
   */
  readRecords(
    start: number,
    limit: number,
    layout: RecordLayout,
    values: Float64Array,
    offset: number,
    rows: number,
  ): number {
    const { delimiter, point, steps, width } = layout;
    if (width > this.mostValues / 4 || steps.length > this.steps.length) return 0;
    this.steps.set(steps);
    const most = Math.min(rows, Math.floor(this.mostAhead / width));
    const runs = this.kernel.readRecords(start, limit, delimiter, point, steps.length >> 1, width, most);
    if (runs === 0) return 0;
    const lastRow = Math.floor(this.runs[RUN.size * (runs - 1) + RUN.place] / width);
    values.set(this.firstValues((lastRow + 1) * width), offset);
    return runs;
  }

  private firstValues(count: number): Float64Array {
    return (this.views[count] ??= new Float64Array(this.kernel.memory.buffer, this.kernel.VALUES.value, count));
  }
}
