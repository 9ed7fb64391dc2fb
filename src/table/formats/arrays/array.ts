import { Refusal } from '../../../contract/notice';
import type { Format, Input } from '../../../contract/reading';
import type { MemoryTable } from '../../read/storage';
import type { Cell } from '../../values/cells';
import { previewColumns } from '../in-memory';
import { emptyFile, type TablePreview } from '../preview';

const NUMBER_TYPES = {
  ...{ i1: Int8Array, i2: Int16Array, i4: Int32Array, i8: BigInt64Array, f4: Float32Array },
  ...{ u1: Uint8Array, u2: Uint16Array, u4: Uint32Array, u8: BigUint64Array, f8: Float64Array },
};
/** Wider than any table, since the columns may yet turn out to be the samples. */
const MOST_COLUMNS = 2 ** 20;

/** A kind of number and its size in bytes, as NumPy writes them. */
export type NumberType = keyof typeof NUMBER_TYPES;

export interface NdArray {
  shape: number[];
  /** The first index changes fastest. */
  columnMajor: boolean;
  values: ArrayLike<Cell>;
}

export const sizeOf = (shape: number[]): number => shape.reduce((size, length) => size * length, 1);

export const isNumberType = (type: string): type is NumberType => Object.hasOwn(NUMBER_TYPES, type);

/** The numbers in some bytes, whose order this may change. */
export function numbersIn(bytes: Buffer, type: NumberType, littleEndian: boolean): ArrayLike<number | bigint> {
  const size = Number(type[1]);
  if (!littleEndian && size > 1) bytes[size === 2 ? 'swap16' : size === 4 ? 'swap32' : 'swap64']();
  const aligned = bytes.byteOffset % size === 0 ? bytes : new Uint8Array(bytes);
  return new NUMBER_TYPES[type](aligned.buffer as ArrayBuffer, aligned.byteOffset, Math.floor(bytes.length / size));
}

/** Every `step`th value from `first` on. */
function strided(values: ArrayLike<Cell>, first: number, step: number, length: number): Cell[] | Float64Array {
  if (Array.isArray(values)) return Array.from({ length }, (_, index) => values[first + index * step]);
  const numbers = new Float64Array(length);
  for (let index = 0; index < length; index++) numbers[index] = Number(values[first + index * step]);
  return numbers;
}

/** An array as a table: a vector is one column, and further dimensions, as images have, run along the row. */
export function previewArray(
  input: Input,
  format: Format,
  { shape, columnMajor, values }: NdArray,
  sampleScale: number,
): TablePreview<MemoryTable> {
  if (values.length === 0) throw emptyFile(input);
  const height = shape.find((length) => length > 1) ?? 1;
  const width = values.length / height;
  if (width > MOST_COLUMNS) throw new Refusal(`${input.name} has an array with over a million columns. Transpose it.`);
  const [down, across] = columnMajor ? [1, height] : [width, 1];
  const columns = Array.from({ length: width }, (_, field) => strided(values, field * across, down, height));
  const lines = Array.from({ length: height }, (_, row) => row + 1);
  const preview = previewColumns(input, format, null, { inMemory: true, columns, lines }, sampleScale);
  const lineOf = (line: number, row: number): { line: number; lead: Cell; rest: Cell[] | Float64Array } => ({
    line,
    lead: columns[0][row],
    rest: strided(values, row * down + across, across, width - 1),
  });
  const sampled = preview.sample.map((cells, row) => ({ cells, line: row + 1 }));
  return { ...preview, decimal: 'point', bare: true, grid: { sampled, all: async () => lines.map(lineOf) } };
}
