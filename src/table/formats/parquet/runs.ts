/** The widest value that one read of 32 bits holds at any offset within a byte. */
const WIDEST_IN_ONE_READ = 25;

/**
 * Fills `values` from Parquet's mix of repeated and bit-packed runs. hyparquet's decoder takes three times as long,
 * and counts a damaged run out to its end, for up to two billion values.
 */
export function readRuns(bytes: Uint8Array, width: number, values: Uint8Array | Uint32Array): void {
  if (width === 0) return;
  if (!(width <= 32)) throw new RangeError();
  // The last values are read with bytes beyond them.
  const padded = Buffer.concat([bytes], bytes.length + 8);
  const view = new DataView(padded.buffer, padded.byteOffset, padded.length);
  const mask = 2 ** width - 1;
  for (let from = 0, to = 0; to < values.length;) {
    let header = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) header |= ((byte = view.getUint8(from++)) & 127) << shift;
    const [isPacked, count] = [(header & 1) === 1, header >>> 1];
    const end = Math.min(values.length, to + (isPacked ? 8 * count : count));
    if (from + (isPacked ? ((end - to) * width) / 8 : width / 8) > bytes.length) throw new RangeError();
    if (!isPacked) values.fill(view.getUint32(from, true) & mask, to, end);
    else if (width <= WIDEST_IN_ONE_READ)
      for (let bit = 0; to < end; bit += width)
        values[to++] = (view.getInt32(from + (bit >>> 3), true) >>> (bit & 7)) & mask;
    else
      for (let bit = 0; to < end; bit += width)
        values[to++] = Math.floor(padded.readUIntLE(from + (bit >>> 3), 5) / 2 ** (bit & 7)) & mask;
    from += isPacked ? count * width : Math.ceil(width / 8);
    to = end;
  }
}
