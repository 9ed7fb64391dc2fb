import { RUN, type RecordLayout } from '../../kernels/numbers';
import type { BlockBuilder } from '../read/builder';
import type { Scanner } from './scanner';

/**
 * Reads the numbers of many records in one call, since a call for each would cost as much as its numbers. The kernel
 * only guesses where the other fields end, so each run counts only if the scanner then asks for that very one.
 */
export class ReadAhead {
  private readonly layout: RecordLayout;
  /** Places in the kernel's list of runs. */
  private next = 0;
  private last = 0;
  /** Where the window and the rows stood when they were read. */
  private origin = NaN;
  private offset = 0;
  /** How many rows to try next, so that wrong guesses waste little. */
  private reach = 1;

  /** `runs` has, for each field, how many fields from it on are numbers that fill consecutive features. */
  constructor(
    private readonly scanner: Scanner,
    private readonly builder: BlockBuilder,
    runs: Int32Array,
  ) {
    const { slots, decimal } = builder.file;
    const steps: number[] = [];
    for (let field = 0; field < slots.length; field += runs[field] || 1) steps.push(runs[field], slots[field]);
    const [point, width] = [decimal.charCodeAt(0), builder.featureCount];
    this.layout = { delimiter: scanner.delimiter, point, steps: Int32Array.from(steps), width };
  }

  /** Comes before any cell of the record is set. */
  beginRecord(): void {
    if (this.next === this.last || this.origin !== this.scanner.window.origin) this.readOn();
  }

  /** As `Scanner.readNumbers`, into the builder's values. */
  readNumbers(offset: number, count: number): number {
    const { scanner, next } = this;
    const { window } = scanner;
    if (next < this.last) {
      const { runs } = window.numbers;
      if (runs[next + RUN.start] === window.at && runs[next + RUN.place] === offset - this.offset) {
        this.next += RUN.size;
        window.at = runs[next + RUN.stop];
        scanner.ended = runs[next + RUN.ended] === 1;
        return runs[next + RUN.count];
      }
      this.last = next;
      this.reach = 1;
    }
    return scanner.readNumbers(this.layout.point, this.builder.values, offset, count);
  }

  private readOn(): void {
    const { builder, layout } = this;
    const { numbers, at, limit, origin } = this.scanner.window;
    const rows = Math.min(this.reach, builder.capacity - builder.rows);
    this.reach = 4 * rows;
    this.origin = origin;
    this.offset = builder.rows * layout.width;
    this.next = 0;
    this.last = RUN.size * numbers.readRecords(at, limit, layout, builder.values, this.offset, rows);
  }
}
