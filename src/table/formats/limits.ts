import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import { readBytes, type Stamp } from '../io/bytes';

/** Of a table that is held in memory. */
export const MOST_CELLS = 2 ** 26;
/** Of a file that is read whole, and of what it unpacks to. */
export const MOST_BYTES = 2 ** 30;
const MOST_EXPANSION = 200;
const HARMLESS_BYTES = 2 ** 27;

export function checkCells(input: Input, cells: number): void {
  if (cells <= MOST_CELLS) return;
  throw new Refusal(
    `${input.name} is held in memory, which is limited to ${grouped(MOST_CELLS)} cells, and it has more. ` +
      'One CSV or Parquet file with a class column has no such limit.',
  );
}

/** How many bytes compressed data may unpack to. */
export function unpackLimit(packedBytes: number): number {
  return Math.max(HARMLESS_BYTES, MOST_EXPANSION * packedBytes);
}

export function unpacksTooFar(input: Input): Refusal {
  return new Refusal(`${input.name} would unpack to too much for a file of its size. Save the table as CSV.`);
}

export function readWhole(input: Input, { size }: Stamp): Buffer<ArrayBuffer> {
  if (size <= MOST_BYTES) return readBytes(input, 0, size);
  throw new Refusal(`${input.name} is over 1 GB, the limit for its format. CSV and Parquet have no limit.`);
}

/** Runs a parser. Whatever it trips over, such as the end of the bytes, is the file's damage. */
export async function refusingDamage<T>(input: Input, kind: string, parse: () => Promise<T> | T): Promise<T> {
  try {
    return await parse();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code, message = String(error) } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') throw unpacksTooFar(input);
    const cause = error instanceof RangeError || error instanceof TypeError ? 'it is damaged or cut short' : message;
    throw new Refusal(`${input.name} cannot be read as ${kind}: ${cause}.`);
  }
}
