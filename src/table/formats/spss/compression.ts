import { inflateSync } from 'node:zlib';
import type { Cursor } from '../cursor';
import { MOST_BYTES, unpackLimit } from '../limits';

export const SYSTEM_MISSING = -Number.MAX_VALUE;
const [PADDING, END, LITERAL, SPACES, MISSING] = [0, 252, 253, 254, 255];

/** The data of a .zsav file: blocks of zlib, which a trailer lists. */
export function inflateBlocks(cursor: Cursor): Buffer {
  const { bytes } = cursor;
  cursor.int64();
  cursor.at = cursor.int64() + 20;
  let room = Math.min(MOST_BYTES, unpackLimit(bytes.length));
  const blocks = cursor.list(() => {
    const [, start, , length] = [cursor.int64(), cursor.int64(), cursor.int32(), cursor.int32()];
    const block = inflateSync(bytes.subarray(start, start + length), { maxOutputLength: Math.max(1, room) });
    room -= block.length;
    return block;
  });
  return Buffer.concat(blocks);
}

/** Visits the values of compressed data: each 8 codes are followed by the values that no code could stand for. */
function eachCode(data: Buffer, visit: (code: number, literalAt: number) => void): void {
  for (let at = 0; at < data.length;) {
    const codes = at;
    at += 8;
    for (let index = codes; index < codes + 8; index++) {
      const code = data[index] ?? END;
      if (code === END || (code === LITERAL && at + 8 > data.length)) return;
      if (code !== PADDING) visit(code, at);
      if (code === LITERAL) at += 8;
    }
  }
}

/** Compressed data with 8 bytes for each value. `reserve` is told their number first. */
export function expand({ bytes: data, littleEndian }: Cursor, bias: number, reserve: (values: number) => void): Buffer {
  let count = 0;
  eachCode(data, () => count++);
  reserve(count);
  const values = Buffer.alloc(8 * count, ' ');
  const view = new DataView(values.buffer, values.byteOffset, values.length);
  let to = 0;
  eachCode(data, (code, at) => {
    if (code === LITERAL) for (let byte = 0; byte < 8; byte++) values[to + byte] = data[at + byte];
    else if (code !== SPACES) view.setFloat64(to, code === MISSING ? SYSTEM_MISSING : code - bias, littleEndian);
    to += 8;
  });
  return values;
}
