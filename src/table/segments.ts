import type { Input } from '../contract/reading';
import { rowsPerBlock, type Segment } from './read/block';
import type { FilePlan } from './plan';

/** Records vary in length, and a segment that spills over costs a second, tiny block. */
const BLOCK_SHARE = 0.95;
const MOST_SEGMENT_BYTES = 2 ** 25;

function segmentsOf(input: Input, { source, stamp }: FilePlan, file: number, features: number): Segment[] {
  const inMemory = 'bytes' in input;
  if (source.kind === 'held') {
    return [{ file, start: 0, end: source.lines.length, aligned: true, firstLine: 1, local: true }];
  }
  if (source.kind === 'parquet') {
    let end = 0;
    return source.groupRows.map((rows) => {
      const start = end;
      end += rows;
      return { file, start, end, aligned: true, firstLine: start + 1, local: inMemory };
    });
  }
  const { start, firstLine } = source;
  if (source.wrapping) return [{ file, start, end: Number.MAX_SAFE_INTEGER, aligned: true, firstLine, local: true }];
  const length = stamp.size - start;
  const target = Math.min(MOST_SEGMENT_BYTES, BLOCK_SHARE * rowsPerBlock(features) * source.recordBytes);
  const count = Math.max(1, Math.ceil(length / target));
  const bound = (index: number): number => start + Math.round((length * index) / count);
  return Array.from({ length: count }, (_, index) => ({
    file,
    start: bound(index),
    end: bound(index + 1),
    aligned: index === 0,
    firstLine: index === 0 ? firstLine : 0,
    local: inMemory,
  }));
}

/** Cuts the files into stretches of about one block each. */
export function cutSegments(inputs: Input[], files: FilePlan[], features: number): Segment[] {
  return files.flatMap((file, index) => segmentsOf(inputs[index], file, index, features));
}
