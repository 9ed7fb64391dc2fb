import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import {
  type AsyncBuffer,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { ZSTDDecoder } from 'zstddec';
import { Refusal } from '../../../contract/notice';
import type { ReadingOptions } from '../../../contract/reading-options';
import type { Input } from '../../../contract/reading';
import { isTelling } from '../../infer/header-words';
import { isInner } from '../../infer/profile';
import { readBytes, type Stamp } from '../../io/bytes';
import { keepingLatest } from '../../io/latest';
import type { FileStorage } from '../../read/storage';
import { type Cell, cleanText } from '../../values/cells';
import { NameIndex, uniqueNames } from '../../values/names';
import type { BinaryFile } from '../format';
import type { TablePreview } from '../preview';

const SAMPLE_CELLS = 2 ** 16;
const LEAST_SAMPLE_ROWS = 16;
const LARGE_CELLS = 2 ** 20;

export interface ParquetStorage extends FileStorage {
  /** The file's own name for each field. */
  columns: string[];
  groupRows: number[];
}

function fileOf(input: Input, { size }: Stamp): AsyncBuffer {
  const slice = (start: number, end = size): ArrayBuffer => {
    try {
      return readBytes(input, start, Math.min(end, size) - start).buffer;
    } catch {
      // The library fetches ahead in promises that it may never await. Given no bytes, it fails where it is awaited.
      return new ArrayBuffer(0);
    }
  };
  return { byteLength: size, slice };
}

/** Every row group needs the footer, which is long in a wide file. */
const footerOf = keepingLatest((input, stamp) => parquetMetadataAsync(fileOf(input, stamp)));

async function withFile<T>(
  input: Input,
  stamp: Stamp,
  action: (file: AsyncBuffer, metadata: FileMetaData) => Promise<T>,
): Promise<T> {
  try {
    return await action(fileOf(input, stamp), await footerOf(input, stamp));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${input.name} cannot be read as Parquet (${(error as Error).message}).`);
  }
}

/** Node's own decompressors, and Zstandard in WebAssembly, are several times faster than those in JavaScript. */
async function compressorsFor({ row_groups: groups }: FileMetaData): Promise<Compressors> {
  const zstd = new ZSTDDecoder();
  if (groups.some(({ columns }) => columns.some((column) => column.meta_data?.codec === 'ZSTD'))) await zstd.init();
  return {
    ...compressors,
    // The library expects plain arrays, whose `slice` copies.
    GZIP: (bytes, length) => new Uint8Array(gunzipSync(bytes, { maxOutputLength: length + 1 })),
    BROTLI: (bytes, length) => new Uint8Array(brotliDecompressSync(bytes, { maxOutputLength: length + 1 })),
    ZSTD: (bytes, length) => zstd.decode(bytes, length),
  };
}

/** Some rows of one row group, column by column. A null name is passed over. */
export function readRowGroup(
  input: Input,
  stamp: Stamp,
  names: (string | null)[],
  rows: { start: number; end: number },
): Promise<(ArrayLike<Cell> | undefined)[]> {
  return withFile(input, stamp, async (file, metadata) => {
    const range = { rowStart: rows.start, rowEnd: rows.end };
    const scan = await parquetScan({
      file,
      metadata,
      compressors: await compressorsFor(metadata),
      columns: names.filter((name) => name !== null),
      ...range,
    });
    const columns: (ArrayLike<Cell> | undefined)[] = [];
    for (const column of names) columns.push(column === null ? undefined : await scan.readColumn({ column, ...range }));
    if (columns.some((cells) => cells && cells.length !== rows.end - rows.start))
      throw new Error('a column is cut short');
    return columns;
  });
}

export async function previewParquet(
  { input, stamp }: BinaryFile,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview<ParquetStorage>> {
  const [metadata, schema] = await withFile(
    input,
    stamp,
    async (_, footer) => [footer, parquetSchema(footer)] as const,
  );
  const all = schema.children.filter(({ element }) => !/^__index_level_\d+__$/.test(element.name));
  const flat = all.filter(({ children }) => children.length === 0).map(({ element }) => element);
  const columns = flat.map(({ name }) => name);
  const header = columns.map(cleanText);
  const names = uniqueNames(header, header.length);
  const groupRows = metadata.row_groups.map((group) => Number(group.num_rows)).filter((rows) => rows > 0);
  const total = groupRows.reduce((sum, rows) => sum + rows, 0);

  const sample: Cell[][] = [];
  const wanted = Math.min(total, Math.ceil(sampleScale * Math.max(LEAST_SAMPLE_ROWS, SAMPLE_CELLS / columns.length)));
  // Even a few rows cost a page of each column, so a large file's inner floats are taken at the schema's word.
  const label = options.label === undefined ? -1 : new NameIndex(names).find(options.label);
  const isPlainFloat = (name: string, field: number): boolean =>
    (flat[field].type === 'DOUBLE' || flat[field].type === 'FLOAT') &&
    isInner(field, names.length) &&
    !isTelling(name) &&
    field !== label &&
    String(field + 1) !== options.label;
  const floats = new Set(total * names.length > LARGE_CELLS ? names.filter(isPlainFloat) : []);
  const sampled = columns.map((column, field) => (floats.has(names[field]) ? null : column));
  for (let group = 0; sample.length < wanted; group++) {
    const rows = Math.min(groupRows[group], wanted - sample.length);
    const cells = await readRowGroup(input, stamp, sampled, { start: sample.length, end: sample.length + rows });
    for (let row = 0; row < rows; row++) sample.push(cells.map((column) => column?.[row]));
  }
  const nested = all
    .filter(({ children }) => children.length > 0)
    .map(({ element }) => `nested column "${element.name}" skipped`);
  return {
    input,
    format: 'parquet',
    layout: nested,
    names,
    header,
    floats,
    sample,
    adjacent: sample.length,
    coverage: wanted === total && floats.size === 0 ? 'all' : 'head',
    estimatedRows: total,
    storage: { inMemory: false, columns, groupRows },
  };
}
