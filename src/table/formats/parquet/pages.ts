// hyparquet decodes headers and values. The walk over a column's pages is ours: its own holds a row group
// whole, joins the pages in arrays of boxed numbers, and allocates whatever a damaged header or run asks for.
import type { ColumnMetaData, Compressors, DataReader, Encoding, PageHeader, SchemaTree } from 'hyparquet';
import type { Input } from '../../../contract/reading';
import { readBytes } from '../../io/bytes';
import type { Cell } from '../../values/cells';
import {
  convert,
  decompressPage,
  DEFAULT_PARSERS,
  getMaxDefinitionLevel,
  getMaxRepetitionLevel,
  parquetHeader,
  readDataPage,
} from './library';
import { readRuns } from './runs';

const USUAL_HEADER_BYTES = 2 ** 10;
const MOST_HEADER_BYTES = 2 ** 24;
const MOST_PAGE_BYTES = 2 ** 30;
/** No codec packs more tightly than this, but for Brotli and Zstandard on constant data. */
const MOST_EXPANSION = 2 ** 10;
const HARMLESS_PAGE_BYTES = 2 ** 26;
const MOST_PAGE_VALUES = 2 ** 27;

export interface Page {
  /** The values that are present. */
  values: ArrayLike<Cell>;
  /** For each entry, how much of its path is present. Absent if every entry has a value. */
  definitions?: Uint8Array;
  /** For each entry of a list, 0 if it starts a row. */
  repetitions?: Uint8Array;
  entries: number;
}

const readerOf = (bytes: Uint8Array): DataReader => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});
const bitsFor = (most: number): number => 32 - Math.clz32(most);

function check(isSound: boolean): void {
  if (!isSound) throw new RangeError();
}

let cached = new Float64Array(0);

/**
 * The columns take turns, so a page finds its dictionary out of the processor's cache. Copying it in one sweep takes
 * less time than the scattered misses would, where the page has a value or more for each cache line.
 */
function inCache(dictionary: Float64Array, lookUps: number): Float64Array {
  if (dictionary.length > 8 * lookUps) return dictionary;
  if (cached.length < dictionary.length) cached = new Float64Array(dictionary.length);
  cached.set(dictionary);
  return cached.subarray(0, dictionary.length);
}

/** Apart from `lookUp`, so that the compiler sees one type of array here. */
function lookUpNumbers(dictionary: Float64Array, indices: Uint32Array): Float64Array {
  const numbers = new Float64Array(indices.length);
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at];
    if (index >= dictionary.length) throw new RangeError();
    numbers[at] = dictionary[index];
  }
  return numbers;
}

function lookUp(dictionary: ArrayLike<Cell>, indices: Uint32Array): ArrayLike<Cell> {
  if (dictionary instanceof Float64Array) return lookUpNumbers(inCache(dictionary, indices.length), indices);
  const cells = new Array<Cell>(indices.length);
  for (let at = 0; at < indices.length; at++) {
    check(indices[at] < dictionary.length);
    cells[at] = dictionary[indices[at]];
  }
  return cells;
}

/** Numbers as doubles, so that the loops over them see one type. Whole numbers too long for a double stay as they are. */
function asDoubles(values: ArrayLike<Cell>): ArrayLike<Cell> {
  if (values instanceof Float64Array || !ArrayBuffer.isView(values)) return values;
  if (typeof values[0] !== 'bigint') return new Float64Array(values as ArrayLike<number>);
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const numbers = new Float64Array(values.length);
  for (let at = 0; at < numbers.length; at++) {
    const high = halves[2 * at + 1];
    if (Math.abs(high) >= 2 ** 21 || (high < 0 && values instanceof BigUint64Array)) return values;
    numbers[at] = high * 2 ** 32 + (halves[2 * at] >>> 0);
  }
  return numbers;
}

/** Reads the pages of one column of one row group, in order. */
export class PageReader {
  readonly mostDefinition: number;
  private readonly mostRepetition: number;
  private readonly end: number;
  private at: number;
  private entriesLeft: number;
  private dictionary: ArrayLike<Cell> = [];

  /** `path` leads from the schema's root to the column's values. */
  constructor(
    private readonly input: Input,
    size: number,
    private readonly chunk: ColumnMetaData,
    private readonly path: SchemaTree[],
    private readonly codecs: Compressors,
  ) {
    this.at = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    this.end = Math.min(size, this.at + Number(chunk.total_compressed_size));
    this.entriesLeft = Number(chunk.num_values);
    this.mostDefinition = getMaxDefinitionLevel(path);
    this.mostRepetition = getMaxRepetitionLevel(path);
  }

  get ended(): boolean {
    return this.entriesLeft === 0;
  }

  /** The next page of data. One with no more than `unwanted` entries is not decoded, and has no values. */
  next(unwanted = -1): Page {
    for (;;) {
      const header = this.readHeader();
      const { compressed_page_size: packed, uncompressed_page_size: size } = header;
      check(packed >= 0 && packed <= this.end - this.at);
      check(size >= 0 && size <= Math.min(MOST_PAGE_BYTES, Math.max(HARMLESS_PAGE_BYTES, MOST_EXPANSION * packed)));
      const start = this.at;
      this.at += packed;
      if (header.dictionary_page_header) {
        const count = header.dictionary_page_header.num_values;
        check(count >= 0 && count <= 8 * size);
        this.dictionary = this.decode(this.unpack(this.bytesAt(start, packed), size), 'PLAIN', count);
        continue;
      }
      const { num_values: entries, encoding } = (header.data_page_header ?? header.data_page_header_v2)!;
      check(entries >= 0 && entries <= Math.min(MOST_PAGE_VALUES, this.entriesLeft));
      this.entriesLeft -= entries;
      return entries <= unwanted
        ? { values: [], entries }
        : this.readData(header, this.bytesAt(start, packed), encoding, entries);
    }
  }

  private bytesAt(start: number, length: number): Uint8Array {
    const bytes = readBytes(this.input, start, length);
    return new Uint8Array(bytes.buffer, 0, bytes.length);
  }

  private readHeader(length = USUAL_HEADER_BYTES): PageHeader {
    check(this.at >= 0 && this.at < this.end);
    const reader = readerOf(this.bytesAt(this.at, Math.min(length, this.end - this.at)));
    try {
      const header = parquetHeader(reader);
      this.at += reader.offset;
      return header;
    } catch (error) {
      // Statistics on long texts make a long header.
      if (length >= Math.min(MOST_HEADER_BYTES, this.end - this.at)) throw error;
      return this.readHeader(128 * length);
    }
  }

  private unpack(bytes: Uint8Array, size: number): Uint8Array {
    return size === 0 ? bytes.subarray(0, 0) : decompressPage(bytes, size, this.chunk.codec, this.codecs);
  }

  /** Version 1 compresses the levels with the values, and puts their lengths before them. Version 2 does neither. */
  private readData(header: PageHeader, bytes: Uint8Array, encoding: Encoding, entries: number): Page {
    const { data_page_header_v2: second, uncompressed_page_size: size } = header;
    const page = second ? bytes : this.unpack(bytes, size);
    let offset = 0;
    const readLevels = (most: number, declared: number | undefined): Uint8Array | undefined => {
      const length = declared ?? (most === 0 ? 0 : readerOf(page).view.getUint32((offset += 4) - 4, true));
      const runs = page.subarray(offset, (offset += length));
      if (most === 0) return undefined;
      const levels = new Uint8Array(entries);
      readRuns(runs, bitsFor(most), levels);
      return levels;
    };
    const repetitions = readLevels(this.mostRepetition, second?.repetition_levels_byte_length);
    const definitions = readLevels(this.mostDefinition, second?.definition_levels_byte_length);
    let present = entries;
    for (let level = 0; definitions && level < this.mostDefinition; level++) {
      const levels = Buffer.from(definitions.buffer);
      for (let at = levels.indexOf(level); at >= 0 && at < entries; at++) if (levels[at] === level) present--;
    }
    const rest = page.subarray(offset);
    const values = this.decode(second?.is_compressed ? this.unpack(rest, size - offset) : rest, encoding, present);
    check(values.length === present);
    return { values, definitions: present < entries ? definitions : undefined, repetitions, entries };
  }

  private decode(bytes: Uint8Array, encoding: Encoding, count: number): ArrayLike<Cell> {
    if (count === 0) return [];
    if (encoding === 'RLE' || encoding.endsWith('_DICTIONARY')) {
      const indices = new Uint32Array(count);
      // Booleans have their length in front, and indices their width.
      if (encoding === 'RLE') readRuns(bytes.subarray(4), 1, indices);
      else readRuns(bytes.subarray(1), bytes[0], indices);
      return lookUp(encoding === 'RLE' ? [false, true] : this.dictionary, indices);
    }
    check(encoding.startsWith('DELTA') || count <= 8 * bytes.length);
    const { element } = this.path.at(-1)!;
    // With no path there are no levels to read.
    const decoder = { ...this.chunk, element, schemaPath: [], pathInSchema: [], parsers: DEFAULT_PARSERS };
    const header = {
      num_values: count,
      encoding,
      definition_level_encoding: encoding,
      repetition_level_encoding: encoding,
    };
    return asDoubles(convert(readDataPage(bytes, header, decoder).dataPage, decoder) as ArrayLike<Cell>);
  }
}
