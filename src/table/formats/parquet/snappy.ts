/** Short runs are copied a word at a time, and may run over by this much. */
const SLACK = 64;
const LONGEST_SHORT_RUN = 60;

/**
 * Unpacks a Snappy block without the library's WebAssembly, whose memory would reserve 10 GB of addresses in every
 * thread. hyparquet's JavaScript copies byte by byte: on pages of doubles it takes from 1 to 4 times as long as this.
 */
export function unpackSnappy(packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length + SLACK).buffer);
  const source = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const target = new DataView(bytes.buffer);
  const end = packed.length;
  let from = 0;
  let to = 0;
  // The length comes first, in groups of 7 bits.
  while (packed[from++] >= 128);
  while (from < end) {
    const tag = packed[from++];
    const kind = tag & 3;
    let run = (tag >> 2) + 1;
    if (kind === 0) {
      if (run > LONGEST_SHORT_RUN) {
        const digits = run - LONGEST_SHORT_RUN;
        run = 0;
        for (let digit = 0; digit < digits; digit++) run |= packed[from++] << (8 * digit);
        run = (run + 1) | 0;
      }
      if (run <= 0 || run > end - from || run > length - to) throw new RangeError();
      if (run > LONGEST_SHORT_RUN || from + SLACK > end) bytes.set(packed.subarray(from, from + run), to);
      else for (let at = 0; at < run; at += 4) target.setInt32(to + at, source.getInt32(from + at, true), true);
      from += run;
    } else {
      let back: number;
      if (kind === 1) {
        run = ((tag >> 2) & 7) + 4;
        back = ((tag >> 5) << 8) | packed[from++];
      } else {
        back = kind === 2 ? source.getUint16(from, true) : source.getInt32(from, true);
        from += kind === 2 ? 2 : 4;
      }
      if (back <= 0 || back > to || to + run > length) throw new RangeError();
      if (back < 4) for (let at = to; at < to + run; at++) bytes[at] = bytes[at - back];
      else for (let at = to; at < to + run; at += 4) target.setInt32(at, target.getInt32(at - back, true), true);
    }
    to += run;
  }
  return bytes.subarray(0, to);
}
