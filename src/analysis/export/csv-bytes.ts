const utf8 = new TextEncoder();

export function bytesOf(text: string): Uint8Array {
  return utf8.encode(text);
}

const DIGITS = 12;
/** Smaller numbers would need a power of ten beyond the largest number, and go through `String`. */
const LEAST_EXPONENT = -290;
const MOST_LEADING_ZEROS = 4;
const LONGEST_NUMBER = 26;
const POWERS = Float64Array.from({ length: 620 }, (_, index) => Number(`1e${index - 310}`));
const powerOfTen = (exponent: number): number => POWERS[exponent + 310];
/** The four ASCII digits of each number below 10,000, as they lie in memory. */
const QUADS = Uint32Array.from({ length: 10_000 }, (_, value) => {
  const digit = (place: number): number => 48 + (Math.floor(value / place) % 10);
  return digit(1000) | (digit(100) << 8) | (digit(10) << 16) | (digit(1) << 24);
});
const [COMMA, MINUS, POINT, ZERO, LETTER_E] = bytesOf(',-.0e');
const float = new Float64Array(1);
const floatWords = new Uint32Array(float.buffer);

/** Builds CSV as bytes. Millions of numbers through strings would cost several times the analysis itself. */
export class CsvBytes {
  private bytes = new Uint8Array(2 ** 16);
  private words = new DataView(this.bytes.buffer);
  private length = 0;

  /** Appends text that is CSV already. */
  raw(source: Uint8Array, from = 0, to = source.length): void {
    this.reserve(to - from);
    if (to - from > 32) this.bytes.set(source.subarray(from, to), this.length);
    else for (let at = from; at < to; at++) this.bytes[this.length + at - from] = source[at];
    this.length += to - from;
  }

  /** Appends each of some numbers after a comma. */
  numbers(values: Float64Array, from: number, to: number): void {
    for (let index = from; index < to; index++) this.number(values, index);
  }

  /** Twelve significant digits. The number is passed by its place, as the engine would box it for a call. */
  private number(values: Float64Array, index: number): void {
    const value = values[index];
    const size = Math.abs(value);
    float[0] = size;
    // The binary exponent times log10(2) is the decimal exponent, or one short of it.
    let exponent = (((floatWords[1] >>> 20) - 1023) * 78_913) >> 18;
    if (exponent < LEAST_EXPONENT || exponent >= DIGITS - 2)
      return this.raw(bytesOf(`,${Number(value.toPrecision(DIGITS))}`));
    if (size >= powerOfTen(exponent + 1)) exponent++;
    let digits = Math.floor(size * powerOfTen(DIGITS - 1 - exponent) + 0.5);
    if (digits >= 1e12) {
      digits = 1e11;
      exponent++;
    }
    this.reserve(LONGEST_NUMBER);
    const { bytes, words } = this;
    let at = this.length;
    bytes[at++] = COMMA;
    bytes[at] = MINUS;
    at += +(value < 0);
    // The digits go after any leading zeros and one spare place. Those before the point are then moved back into it.
    const scientific = exponent < -MOST_LEADING_ZEROS;
    const leadingZeros = exponent < 0 && !scientific ? -exponent : 0;
    const high = Math.floor(digits / 1e8) | 0;
    const low = (digits - high * 1e8) | 0;
    const middle = (low / 1e4) | 0;
    words.setUint32(at + 1, QUADS[0], true);
    words.setUint32(at + leadingZeros + 1, QUADS[high], true);
    words.setUint32(at + leadingZeros + 5, QUADS[middle], true);
    words.setUint32(at + leadingZeros + 9, QUADS[low - middle * 1e4], true);
    const point = at + Math.max(exponent, 0) + 1;
    for (let place = at; place < point; place++) bytes[place] = bytes[place + 1];
    bytes[point] = POINT;
    at += leadingZeros + DIGITS + 1;
    while (bytes[at - 1] === ZERO) at--;
    if (at === point + 1) at--;
    if (scientific) {
      bytes[at++] = LETTER_E;
      bytes[at++] = MINUS;
      const width = exponent > -10 ? 1 : exponent > -100 ? 2 : 3;
      words.setUint32(at, QUADS[-exponent] >>> (32 - 8 * width), true);
      at += width;
    }
    this.length = at;
  }

  /** All that was appended since the last call. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + more));
    larger.set(this.bytes);
    this.bytes = larger;
    this.words = new DataView(larger.buffer);
  }
}
