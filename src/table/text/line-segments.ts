import type { Stamp } from '../io/bytes';
import type { BlockBuilder } from '../read/builder';
import type { Extent, SegmentReader } from '../read/reader';
import type { FileStorage } from '../read/storage';
import { readLines, type RecordReader } from './read-lines';
import type { Wrapping } from './stream';
import type { TextWindow } from './window';

/** Records vary in length, and a segment that spills over costs a second, tiny block. */
const BLOCK_SHARE = 0.95;
const MOST_SEGMENT_BYTES = 2 ** 25;

/** Records on lines of text. Positions count bytes of UTF-8, after any unwrapping. */
export interface LineStorage extends FileStorage {
  wrapping: Wrapping | null;
  start: number;
  firstLine: number;
  /** The mean length of a record. */
  recordBytes: number;
}

function cutLines({ wrapping, start, firstLine, recordBytes }: LineStorage, stamp: Stamp, blockRows: number): Extent[] {
  if (wrapping) return [{ start, end: Number.MAX_SAFE_INTEGER, aligned: true, firstLine, local: true }];
  const length = stamp.size - start;
  const target = Math.min(MOST_SEGMENT_BYTES, BLOCK_SHARE * blockRows * recordBytes);
  const count = Math.max(1, Math.ceil(length / target));
  const bound = (index: number): number => start + Math.round((length * index) / count);
  return Array.from({ length: count }, (_, index) => ({
    start: bound(index),
    end: bound(index + 1),
    aligned: index === 0,
    firstLine: index === 0 ? firstLine : 0,
    local: false,
  }));
}

/** The segment reader of a format that has records on lines, given its reader of one record. */
export function lineReader<Storage extends LineStorage>(
  Records: new (window: TextWindow, builder: BlockBuilder, storage: Storage) => RecordReader,
): SegmentReader<Storage> {
  return {
    cut: cutLines,
    read: (storage, input, segment, builder) =>
      readLines(input, storage.wrapping, segment, builder, (window) => new Records(window, builder, storage)),
  };
}
