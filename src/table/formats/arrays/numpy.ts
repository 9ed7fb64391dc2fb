import { Refusal } from '../../../contract/notice';
import type { Input } from '../../../contract/reading';
import type { MemoryTable } from '../../read/storage';
import { decode } from '../../text/decode';
import type { Cell } from '../../values/cells';
import { Cursor } from '../cursor';
import type { BinaryFile, Sheet } from '../format';
import { checkCells, MOST_BYTES, readWhole, refusingDamage, unpackLimit, unpacksTooFar } from '../limits';
import type { TablePreview } from '../preview';
import { isNumberType, numbersIn, previewArray, sizeOf, type NdArray } from './array';

/** A sign, five bits of exponent and ten of fraction. */
function halfFloat(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent === 0 ? 2 ** -14 * fraction : 2 ** (exponent - 15) * (1 + fraction));
}

function valuesOf(bytes: Buffer, type: string, count: number, littleEndian: boolean): ArrayLike<Cell> {
  if (isNumberType(type)) return numbersIn(bytes, type, littleEndian);
  if (type === 'b1') return Array.from(bytes, Boolean);
  if (type === 'f2') return Float32Array.from(numbersIn(bytes, 'u2', littleEndian) as Uint16Array, halfFloat);
  const length = Number(type.slice(1));
  const points = type[0] === 'U' ? (numbersIn(bytes, 'u4', littleEndian) as Uint32Array) : null;
  return Array.from({ length: count }, (_, index) => {
    const [start, end] = [index * length, (index + 1) * length];
    const text = points ? String.fromCodePoint(...points.subarray(start, end)) : decode(bytes, start, end);
    return text.replaceAll('\0', '');
  });
}

/**
 * The format is described in the documentation of numpy.lib.format. The npyjs package (1.2.0) is not used: of 17 files
 * that NumPy wrote, it refused big-endian numbers and byte strings, and added an empty label to a list of texts.
 */
function parseNpy(input: Input, bytes: Buffer): NdArray {
  const cursor = new Cursor(bytes, true);
  const version = cursor.take(8)[6];
  const header = cursor.take(version === 1 ? cursor.take(2).readUInt16LE() : cursor.int32()).toString('latin1');
  const [, order, type] = /'descr':\s*'([<>|=])([iu][1248]|f[248]|b1|[US][1-9]\d{0,3})'/.exec(header) ?? [];
  const lengths = /'shape':\s*\(([\d\s,L]*)\)/.exec(header)?.[1];
  if (lengths === undefined) throw new Error('its header is damaged');
  if (type === undefined) {
    throw new Refusal(
      `${input.name} holds Python objects, records, dates or complex numbers, which cannot be read. ` +
        'Save numbers with numpy.save("X.npy", X.astype(float)), and labels with numpy.save("y.npy", y.astype(str)).',
    );
  }
  const shape = (lengths.match(/\d+/g) ?? []).map(Number);
  const count = sizeOf(shape);
  const data = cursor.take(count * Number(type.slice(1)) * (type[0] === 'U' ? 4 : 1));
  checkCells(input, count);
  return {
    shape,
    columnMajor: /'fortran_order':\s*True/.test(header),
    values: valuesOf(data, type, count, order !== '>'),
  };
}

export async function previewNpy(
  { input, stamp }: BinaryFile,
  sampleScale: number,
): Promise<TablePreview<MemoryTable>> {
  const array = await refusingDamage(input, 'a NumPy file', () => parseNpy(input, readWhole(input, stamp)));
  return previewArray(input, 'npy', array, sampleScale);
}

export async function npzArrays({ input, stamp }: BinaryFile, sampleScale: number): Promise<Sheet[]> {
  const { unzipSync } = await import('fflate');
  return refusingDamage(input, 'a NumPy archive', () => {
    let [unpacked, cells] = [0, 0];
    const entries = unzipSync(readWhole(input, stamp), {
      filter({ name, originalSize, size }) {
        unpacked += Math.max(originalSize, size);
        if (unpacked > Math.min(MOST_BYTES, unpackLimit(stamp.size))) throw unpacksTooFar(input);
        return name.endsWith('.npy');
      },
    });
    return Object.entries(entries).map(([name, bytes]) => {
      const array = parseNpy(input, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      checkCells(input, (cells += array.values.length));
      return {
        name: name.slice(0, -4),
        empty: array.values.length < 2,
        preview: () => previewArray(input, 'npz', array, sampleScale),
      };
    });
  });
}
