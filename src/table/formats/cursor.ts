/** Reads binary data from front to back. Passing the end throws a RangeError. */
export class Cursor {
  at = 0;

  constructor(
    readonly bytes: Buffer,
    readonly littleEndian: boolean,
  ) {}

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** The next bytes, and then their padding up to a multiple of `alignment`. */
  take(length: number, alignment = 1): Buffer {
    if (!(length >= 0 && length <= this.left)) throw new RangeError('past the end');
    const start = this.at;
    this.at += Math.ceil(length / alignment) * alignment;
    return this.bytes.subarray(start, start + length);
  }

  int32(): number {
    return this.littleEndian ? this.take(4).readInt32LE() : this.take(4).readInt32BE();
  }

  int64(): number {
    return Number(this.littleEndian ? this.take(8).readBigInt64LE() : this.take(8).readBigInt64BE());
  }

  /** A count, and then as many items. */
  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.int32(); count > 0; count--) items.push(readItem());
    return items;
  }

  within(bytes: Buffer): Cursor {
    return new Cursor(bytes, this.littleEndian);
  }
}
