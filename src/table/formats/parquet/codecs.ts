import zlib from 'node:zlib';
import type { Compressors, FileMetaData } from 'hyparquet';
import { decompressLz4, decompressLz4Raw } from './library';
import { unpackSnappy } from './snappy';

type Unpack = (bytes: Uint8Array, options: zlib.ZlibOptions) => Buffer;

function ofNode(unpack: Unpack): Compressors['GZIP'] {
  return (bytes, length) => {
    const page = unpack(bytes, { maxOutputLength: length + 1, chunkSize: Math.max(2 ** 12, length + 1) });
    // The library expects a plain array, whose `slice` copies.
    return new Uint8Array(page.buffer, page.byteOffset, page.length);
  };
}

/** Node has Zstandard from 22.15 on. Before that it takes a WebAssembly memory, in the threads that need it. */
async function zstandard(): Promise<Compressors['ZSTD']> {
  const { zstdDecompressSync } = zlib as { zstdDecompressSync?: Unpack };
  if (zstdDecompressSync) return ofNode(zstdDecompressSync);
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  return (bytes, length) => decoder.decode(bytes, length);
}

export async function codecsFor({ row_groups: groups }: FileMetaData): Promise<Compressors> {
  const hasZstandard = groups.some(({ columns }) => columns.some((column) => column.meta_data?.codec === 'ZSTD'));
  return {
    SNAPPY: unpackSnappy,
    GZIP: ofNode(zlib.gunzipSync),
    BROTLI: ofNode(zlib.brotliDecompressSync),
    LZ4: decompressLz4,
    LZ4_RAW: decompressLz4Raw,
    ZSTD: hasZstandard ? await zstandard() : undefined,
  };
}
