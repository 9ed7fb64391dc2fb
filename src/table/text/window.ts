import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import { NumberText } from '../../kernels/numbers';
import { Spare } from '../io/spare';
import { CR, LF } from './ascii';
import { fill, openStream, type ByteStream, type Wrapping } from './stream';

const LONGEST_RECORD = 2 ** 24;
/** Room past the data for a closing line end, and for reading a few bytes ahead. */
const PADDING = 8;

const spareText = new Spare<NumberText>();

/**
 * Whole lines of a text, a stretch at a time. Every byte before `limit` belongs to a line that ends before `limit`,
 * so loops that stop at a line end need no other bound.
 */
export class TextWindow {
  readonly numbers = spareText.take() ?? new NumberText();
  bytes: Buffer;
  /** The next byte to read. */
  at = 0;
  limit = 0;
  /** Nothing follows `limit`. */
  final = false;
  readonly stream: ByteStream;
  private filled = 0;

  constructor(
    private readonly input: Input,
    wrapping: Wrapping | null,
    /** The position in the text of `bytes[0]`. */
    public origin: number,
    private size = 2 ** 18,
  ) {
    this.stream = openStream(input, wrapping, origin);
    this.bytes = this.reserve();
  }

  /** The position in the text of the next byte. */
  get position(): number {
    return this.origin + Math.min(this.at, this.filled);
  }

  /** Keeps what is unread and reads on, until there is at least one more line or the text ends. */
  async advance(): Promise<void> {
    const known = this.limit - this.at;
    this.bytes.copyWithin(0, this.at, this.filled);
    this.origin += this.at;
    this.filled -= this.at;
    this.at = 0;
    do {
      if (2 * this.filled > this.size) this.grow();
      const wanted = this.size - this.filled;
      const count = await fill(this.stream, this.bytes.subarray(this.filled, this.size));
      this.filled += count;
      this.final = count < wanted;
      this.limit = this.lastLineEnd();
    } while (this.limit <= known && !this.final);
  }

  /** Moves past the next line end. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (bytes[at] !== LF && bytes[at] !== CR) at++;
    this.at = bytes[at] === CR && at + 1 < this.limit && bytes[at + 1] === LF ? at + 2 : at + 1;
  }

  /** Whether a line is buffered, after reading on if need be. */
  async hasLine(): Promise<boolean> {
    if (this.at >= this.limit && !this.final) await this.advance();
    return this.at < this.limit;
  }

  close(): void {
    this.stream.close?.();
    spareText.keep(this.numbers);
  }

  private lastLineEnd(): number {
    const { bytes, filled } = this;
    if (this.final) {
      if (filled === 0 || bytes[filled - 1] === LF) return filled;
      bytes[filled] = LF;
      return filled + 1;
    }
    // A CR at the very end may be half of a CRLF.
    const text = bytes.subarray(0, bytes[filled - 1] === CR ? filled - 1 : filled);
    const afterLf = text.lastIndexOf(LF) + 1;
    return afterLf + text.subarray(afterLf).lastIndexOf(CR) + 1;
  }

  private grow(): void {
    if (this.filled > LONGEST_RECORD) {
      throw new Refusal(
        `${this.input.name} has a line of over ${LONGEST_RECORD / 2 ** 20} MB, which is too long for a row.`,
      );
    }
    this.size = Math.min(4 * this.size, LONGEST_RECORD + 2 ** 20);
    this.bytes = this.reserve();
  }

  private reserve(): Buffer {
    const { buffer, byteOffset, length } = this.numbers.reserve(this.size + PADDING);
    return Buffer.from(buffer, byteOffset, length);
  }
}

/** A window at the first line that starts at `start` or later. */
export async function windowAtNextLine(input: Input, start: number, size?: number): Promise<TextWindow> {
  const window = new TextWindow(input, null, start - 1, size);
  if (await window.hasLine()) window.skipLine();
  return window;
}
