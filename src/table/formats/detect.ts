import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/reading-options';
import type { Input } from '../../contract/reading';
import { readBytes, type Stamp } from '../io/bytes';
import { readHead, wrappingOf } from '../text/stream';
import type { BinaryFile, TextFile } from './format';
import { FORMATS } from './formats';
import { emptyFile, type FilePreview } from './preview';

const SIGNATURE_BYTES = 8;
const HEAD_BYTES = 2 ** 16;
const UTF8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);

/** Formats that are often mistaken for ones that can be read, by their first bytes. */
const OTHER_FORMATS: [signature: string, description: string][] = [
  ['\xd0\xcf\x11\xe0', 'an old .xls workbook, or one with a password'],
  ['%PDF-', 'a PDF document'],
  ['$FL2', 'an SPSS file'],
  ['MATLAB 5', 'a MATLAB file'],
  ['\x89HDF', 'an HDF5 file'],
  ['\x93NUMPY', 'a NumPy file'],
  ['ARROW1', 'an Arrow file'],
];

function refuseBinary(input: Input, head: Buffer): void {
  const text = head.toString('latin1', 0, 4096);
  // eslint-disable-next-line no-control-regex -- these are what tells binary from text
  const controls = text.match(/[\x01-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  const nuls = text.split('\0').length - 1;
  if (controls <= text.length / 100 && nuls <= text.length / 4) return;
  if (controls <= text.length / 100 && /^(?:[^\0]\0){4}|^(?:\0[^\0]){4}/.test(text)) {
    const encoding = head[0] === 0 ? 'utf-16be' : 'utf-16le';
    throw new Refusal(`${input.name} seems to be in the UTF-16 encoding, but has no byte-order mark to say so.`, {
      question: 'Which encoding does the file have?',
      remedies: [{ title: 'UTF-16', options: { encoding } }],
    });
  }
  throw new Refusal(`${input.name} is a binary file, not a table. Save the data as CSV, .xlsx or Parquet.`);
}

function refuseUnreadable({ input, signature }: BinaryFile): void {
  const other = OTHER_FORMATS.find(([start]) => signature.startsWith(start));
  if (other)
    throw new Refusal(
      `${input.name} is ${other[1]}, a binary format that cannot be read. Save the data as CSV or .xlsx.`,
    );
}

async function openText({ input, stamp }: BinaryFile, encoding: string | undefined): Promise<TextFile> {
  const wrapping = await wrappingOf(input, encoding);
  const marked = await readHead(input, wrapping, HEAD_BYTES);
  const start = marked.subarray(0, 3).equals(UTF8_MARK) ? 3 : 0;
  const head = marked.subarray(start);
  refuseBinary(input, head);
  if (marked.length < HEAD_BYTES && head.toString('latin1').trim() === '') throw emptyFile(input);
  return { input, wrapping, size: stamp.size, start, firstLine: 1, head };
}

/** Detects a file's format, and previews its table. */
export async function previewFile(
  input: Input,
  stamp: Stamp,
  options: ReadingOptions,
  sampleScale: number,
  source = 0,
): Promise<FilePreview> {
  if (stamp.size === 0) throw emptyFile(input);
  const formats = Object.values(FORMATS);
  const file = { input, stamp, signature: readBytes(input, 0, SIGNATURE_BYTES).toString('latin1') };
  const binary = formats.filter((format) => format.content === 'binary').find((format) => format.detect(file));
  if (binary) return { ...(await binary.preview(file, options, sampleScale)), stamp, source };
  refuseUnreadable(file);

  const text = await openText(file, options.encoding);
  // Delimited text accepts anything, so there is always a format.
  const format = formats.filter((each) => each.content === 'text').find((each) => each.detect(text))!;
  const preview = await format.preview(text, options, sampleScale);
  const { wrapping } = text;
  if (wrapping?.gzip) preview.layout.unshift('gzip');
  if (wrapping && wrapping.encoding !== 'utf-8') preview.layout.unshift(wrapping.encoding);
  return { ...preview, stamp, source };
}
