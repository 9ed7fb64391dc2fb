// MATLAB's level 5 MAT-file, which `save -v6` and `save -v7` write: tagged elements, padded to 8 bytes.
import { inflateSync } from 'node:zlib';
import { Refusal } from '../../../contract/notice';
import type { Input } from '../../../contract/reading';
import type { Cell } from '../../values/cells';
import { Cursor } from '../cursor';
import type { BinaryFile, Sheet } from '../format';
import { checkCells, MOST_BYTES, readWhole, refusingDamage, unpackLimit } from '../limits';
import { numbersIn, previewArray, sizeOf, type NdArray, type NumberType } from './array';

const HEADER_BYTES = 128;
const [MATRIX, COMPRESSED, UTF8] = [14, 15, 16];
/** By an element's type. The last two are UTF-16 and UTF-32. */
const STORED_AS: Record<number, NumberType> = {
  1: 'i1',
  2: 'u1',
  3: 'i2',
  4: 'u2',
  5: 'i4',
  6: 'u4',
  7: 'f4',
  9: 'f8',
  12: 'i8',
  13: 'u8',
  17: 'u2',
  18: 'u4',
};
/** An array's class. Those from DOUBLE to UINT64 are numeric. */
const [CELL, STRUCT, CHAR, SPARSE, DOUBLE, UINT64] = [1, 2, 4, 5, 6, 15];
const COMPLEX = 0x800;
const DEEPEST = 4;

interface Variable extends NdArray {
  name: string;
}

/** Counts cells against the limit, before they are made. */
type Reserve = (cells: number) => void;

function nextElement(cursor: Cursor): { type: number; bytes: Buffer } {
  const tag = cursor.int32();
  // Up to 4 bytes of data share 8 bytes with their tag.
  if (tag >>> 16) return { type: tag & 0xffff, bytes: cursor.take(4).subarray(0, tag >>> 16) };
  return { type: tag, bytes: cursor.take(cursor.int32(), tag === COMPRESSED ? 1 : 8) };
}

/** The numbers of the next element, or the code points of its text. MATLAB stores them in the smallest type that fits. */
function nextNumbers(cursor: Cursor): ArrayLike<number> {
  const { type, bytes } = nextElement(cursor);
  if (type === UTF8) return Array.from(bytes.toString(), (character) => character.codePointAt(0)!);
  const numbers = numbersIn(bytes, STORED_AS[type], cursor.littleEndian);
  return typeof numbers[0] === 'bigint' ? Float64Array.from(numbers, Number) : (numbers as ArrayLike<number>);
}

function readSparse(cursor: Cursor, [height, width]: number[]): Float64Array {
  const [rows, starts, entries] = [nextNumbers(cursor), nextNumbers(cursor), nextNumbers(cursor)];
  const values = new Float64Array(height * width);
  if (starts.length !== width + 1 || starts[width] > Math.min(rows.length, entries.length)) throw new RangeError();
  for (let column = 0, at = 0; column < width; column++) {
    for (; at < starts[column + 1]; at++) {
      if (!(rows[at] < height)) throw new RangeError();
      values[column * height + rows[at]] = entries[at];
    }
  }
  return values;
}

/** A matrix of characters has a text in each row, padded with spaces. */
function readTexts(cursor: Cursor, [height]: number[]): string[] {
  const points = nextNumbers(cursor);
  const texts = new Array<string>(Math.min(height, points.length)).fill('');
  for (let at = 0; at < points.length; at++) texts[at % height] += String.fromCodePoint(points[at]);
  return texts.map((text) => text.trimEnd());
}

/** The arrays in a matrix element: itself, or those inside a cell array or a struct. Objects give none. */
function readVariables(cursor: Cursor, reserve: Reserve, path?: string, depth = 0): Variable[] {
  if (cursor.left === 0 || depth > DEEPEST) return [];
  const flags = nextNumbers(cursor)[0];
  const kind = flags & 0xff;
  if (kind > UINT64 || flags & COMPLEX) return [];
  const lengths = nextNumbers(cursor);
  if (lengths.length > 32) throw new RangeError();
  const shape = Array.from(lengths);
  const ownName = nextElement(cursor).bytes.toString();
  const [name, size] = [path ?? ownName, sizeOf(shape)];
  // What has no name holds the insides of objects.
  if (name === '') return [];
  if (!shape.every((length) => length >= 0)) throw new RangeError();
  reserve(size);
  const variable = (values: ArrayLike<Cell>, own = shape): Variable[] => {
    if (values.length !== sizeOf(own)) throw new RangeError();
    return [{ name, shape: own, columnMajor: true, values }];
  };
  const inner = (suffix: string): Variable[] =>
    readVariables(cursor.within(nextElement(cursor).bytes), reserve, name + suffix, depth + 1);

  if (kind === SPARSE) return variable(readSparse(cursor, shape));
  if (kind >= DOUBLE) return variable(nextNumbers(cursor));
  if (kind === CHAR) {
    const texts = readTexts(cursor, shape);
    return variable(texts, [texts.length]);
  }
  if (kind === CELL) {
    if (8 * size > cursor.left) throw new RangeError();
    const cells = Array.from({ length: size }, (_, index) => inner(`{${index + 1}}`));
    const isFlat = cells.every((held) => held.length <= 1 && !(held[0]?.values.length > 1));
    return isFlat ? variable(cells.map(([held]) => held?.values[0] ?? null)) : cells.flat();
  }
  if (kind !== STRUCT || size !== 1) return [];
  const length = Math.max(1, nextNumbers(cursor)[0]);
  const fields = cursor.within(nextElement(cursor).bytes);
  const variables: Variable[][] = [];
  while (fields.left > 0) variables.push(inner(`.${fields.take(length).toString().split('\0', 1)[0]}`));
  return variables.flat();
}

function parseMat(input: Input, bytes: Buffer): Variable[] {
  const cursor = new Cursor(bytes, bytes.toString('latin1', HEADER_BYTES - 2, HEADER_BYTES) === 'IM');
  cursor.take(HEADER_BYTES);
  let [cells, room] = [0, Math.min(MOST_BYTES, unpackLimit(bytes.length))];
  const reserve: Reserve = (count) => checkCells(input, (cells += count));
  const variables: Variable[][] = [];
  while (cursor.left > 0) {
    let element = nextElement(cursor);
    if (element.type === COMPRESSED) {
      const unpacked = inflateSync(element.bytes, { maxOutputLength: Math.max(1, room) });
      room -= unpacked.length;
      element = nextElement(cursor.within(unpacked));
    }
    if (element.type !== MATRIX) throw new RangeError();
    variables.push(readVariables(cursor.within(element.bytes), reserve));
  }
  return variables.flat().filter(({ values }) => values.length > 1);
}

export async function matVariables({ input, stamp }: BinaryFile, sampleScale: number): Promise<Sheet[]> {
  const variables = await refusingDamage(input, 'a MATLAB file', () => parseMat(input, readWhole(input, stamp)));
  if (variables.length === 0)
    throw new Refusal(`${input.name} holds no real matrix. Convert a table in MATLAB: writetable(T, "data.csv")`);
  return variables.map((array) => ({
    name: array.name,
    empty: false,
    preview: () => previewArray(input, 'mat', array, sampleScale),
  }));
}
