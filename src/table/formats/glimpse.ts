import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/options';
import type { Input } from '../../contract/reading';
import { readBytes, type Stamp } from '../io/bytes';
import type { FilePreview } from '../source';
import type { Text } from '../text/sample';
import { readHead, wrappingOf } from '../text/stream';
import { glimpseArff } from './arff';
import { glimpseDelimited } from './delimited';
import { emptyFile } from './empty';
import { glimpseJson } from './json';

const HEAD_BYTES = 2 ** 16;
const UTF8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);
const JSON_START = /^\s*(?:```\w*\s*)?(?:\[\s*[[{]|\{\s*")/;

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

/** Looks at one file. Its content tells the format; the name counts only for JSON and ARFF. */
export async function glimpseFile(
  input: Input,
  stamp: Stamp,
  options: ReadingOptions,
  effort: number,
): Promise<FilePreview> {
  if (stamp.size === 0) throw emptyFile(input);
  const signature = readBytes(input, 0, 8).toString('latin1');
  if (signature.startsWith('PK\x03\x04'))
    return (await import('./xlsx')).glimpseWorkbook(input, stamp, options, effort);
  if (signature.startsWith('PAR1\x15'))
    return (await import('./parquet')).glimpseParquet(input, stamp, options, effort);
  const other = OTHER_FORMATS.find(([start]) => signature.startsWith(start));
  if (other)
    throw new Refusal(
      `${input.name} is ${other[1]}, a binary format that cannot be read. Save the data as CSV or .xlsx.`,
    );

  const wrapping = await wrappingOf(input, options.encoding);
  const marked = await readHead(input, wrapping, HEAD_BYTES);
  const start = marked.subarray(0, 3).equals(UTF8_MARK) ? 3 : 0;
  const head = marked.subarray(start);
  refuseBinary(input, head);
  const text: Text = { input, wrapping, size: stamp.size, start, firstLine: 1 };
  const opening = head.toString('latin1');
  if (opening.trim() === '' && marked.length < HEAD_BYTES) throw emptyFile(input);

  let glimpse: FilePreview;
  if (/\.arff(\.gz)?$/i.test(input.name) || /^@relation\b/im.test(opening)) glimpse = await glimpseArff(text, effort);
  else if (/\.(json|jsonl|ndjson)(\.gz)?$/i.test(input.name) || JSON_START.test(opening)) {
    glimpse = await glimpseJson(text, head, options, effort);
  } else glimpse = await glimpseDelimited(text, head, options, effort);
  if (wrapping?.gzip) glimpse.layout.unshift('gzip');
  if (wrapping && wrapping.encoding !== 'utf-8') glimpse.layout.unshift(wrapping.encoding);
  return glimpse;
}
