import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import { readBytes, readInto, stampOf } from '../io/bytes';

/** What stands between a file's bytes and UTF-8. */
export interface Wrapping {
  gzip: boolean;
  encoding: string;
}

/** UTF-8, read forward. */
export interface ByteStream {
  /** Puts some bytes into `target` and says how many: none at the end. */
  read(target: Uint8Array): number | Promise<number>;
  close?(): void;
  /** How many of the file's own bytes a byte of text has taken so far. */
  density(): number;
}

const CHUNK_BYTES = 2 ** 16;
/** Measurements shrink a few times over. Deflate itself stops near 1,030. */
const MOST_EXPANSION = 200;
const JUDGED_BYTES = 2 ** 23;
const HARMLESS_BYTES = 2 ** 27;

function* chunksOf(input: Input): Iterable<Uint8Array> {
  for (let position = 0; ; position += CHUNK_BYTES) {
    const chunk = readBytes(input, position, CHUNK_BYTES);
    if (chunk.length === 0) return;
    yield chunk;
  }
}

async function* gunzipped(input: Input, progress: { taken: number }): AsyncIterable<Uint8Array> {
  const [{ createGunzip }, { pipeline, Readable }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  const gunzip = createGunzip({ chunkSize: 2 ** 18 });
  const { size } = stampOf(input);
  let unpacked = 0;
  try {
    // A failure on either side surfaces in the loop, so the callback has nothing to do.
    for await (const chunk of pipeline(Readable.from(chunksOf(input)), gunzip, () => {})) {
      unpacked += (chunk as Buffer).length;
      progress.taken = gunzip.bytesWritten;
      const expansion = unpacked / progress.taken;
      if (unpacked > JUDGED_BYTES && expansion > MOST_EXPANSION && expansion * size > HARMLESS_BYTES) {
        throw new Refusal(
          `${input.name} unpacks to over ${MOST_EXPANSION} times its size. If it really is a table, unpack it first.`,
        );
      }
      yield chunk as Buffer;
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${input.name} is a damaged or incomplete gzip file (${(error as Error).message}).`);
  }
}

async function* unwrapped(input: Input, wrapping: Wrapping, progress: { taken: number }): AsyncGenerator<Uint8Array> {
  const chunks = wrapping.gzip ? gunzipped(input, progress) : chunksOf(input);
  if (wrapping.encoding === 'utf-8') return yield* chunks;
  const { TextDecoder } = await import('@exodus/bytes/encoding.js');
  const decoder = new TextDecoder(wrapping.encoding);
  for await (const chunk of chunks) {
    if (!wrapping.gzip) progress.taken += chunk.length;
    yield Buffer.from(decoder.decode(chunk, { stream: true }));
  }
  yield Buffer.from(decoder.decode());
}

export function openStream(input: Input, wrapping: Wrapping | null, start: number): ByteStream {
  if (!wrapping) {
    let position = start;
    const read = (target: Uint8Array): number => {
      const count = readInto(input, target, position);
      position += count;
      return count;
    };
    return { read, density: () => 1 };
  }
  const progress = { taken: 0 };
  const chunks = unwrapped(input, wrapping, progress);
  let pending: Uint8Array = new Uint8Array(0);
  let produced = 0;
  return {
    async read(target) {
      while (pending.length === 0) {
        const next = await chunks.next();
        if (next.done) return 0;
        pending = next.value.subarray(Math.max(0, start - produced));
        produced += next.value.length;
      }
      const count = Math.min(pending.length, target.length);
      target.set(pending.subarray(0, count));
      pending = pending.subarray(count);
      return count;
    },
    close: () => void chunks.return(undefined),
    density: () => progress.taken / Math.max(1, produced),
  };
}

/** A byte-order mark wins, else the chosen encoding, else UTF-8. Null means plain UTF-8. */
export async function wrappingOf(input: Input, chosen: string | undefined): Promise<Wrapping | null> {
  const [first, second] = readBytes(input, 0, 2);
  const gzip = first === 0x1f && second === 0x8b;
  const head = await readHead(input, gzip ? { gzip, encoding: 'utf-8' } : null, 3);
  const label = input.encoding ?? chosen ?? 'utf-8';
  let encoding: string | null = 'utf-8';
  // The library is large, and plain UTF-8 has no need of it.
  if (label !== 'utf-8' || head[0] >= 0xfe) {
    const { getBOMEncoding, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
    encoding =
      getBOMEncoding(head) ?? normalizeEncoding(label.replace(/^cp-?949$/i, 'euc-kr').replace(/^cp-?932$/i, 'sjis'));
  }
  if (encoding === null || encoding === 'replacement') {
    throw new Refusal(`"${label}" is not a known encoding. Try one such as windows-1252, shift_jis, gbk or euc-kr.`);
  }
  return gzip || encoding !== 'utf-8' ? { gzip, encoding } : null;
}

export async function fill(stream: ByteStream, target: Uint8Array): Promise<number> {
  let filled = 0;
  for (let count = 1; count > 0 && filled < target.length; filled += count) {
    count = await stream.read(target.subarray(filled));
  }
  return filled;
}

/** Up to `length` bytes from the start of the text. */
export async function readHead(input: Input, wrapping: Wrapping | null, length: number): Promise<Buffer> {
  const stream = openStream(input, wrapping, 0);
  try {
    const bytes = Buffer.allocUnsafeSlow(length);
    return bytes.subarray(0, await fill(stream, bytes));
  } finally {
    stream.close?.();
  }
}
