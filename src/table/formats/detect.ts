import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { readBytes, type Stamp } from '../io/bytes';
import { readHead, wrappingOf } from '../text/stream';
import type { BinaryFile, Sheet, TextFile } from './format';
import { FORMATS } from './formats';
import { refuseOtherFormat } from './other-formats';
import { emptyFile, type TablePreview } from './preview';

const SIGNATURE_BYTES = 128;
const HEAD_BYTES = 2 ** 16;
const UTF8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);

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

async function openText({ input, stamp }: BinaryFile, encoding: string | undefined): Promise<TextFile> {
  const wrapping = await wrappingOf(input, encoding);
  const marked = await readHead(input, wrapping, HEAD_BYTES);
  const start = marked.subarray(0, 3).equals(UTF8_MARK) ? 3 : 0;
  const head = marked.subarray(start);
  refuseBinary(input, head);
  if (marked.length < HEAD_BYTES && head.toString('latin1').trim() === '') throw emptyFile(input);
  return { input, wrapping, size: stamp.size, start, firstLine: 1, head };
}

/** Detects a file's format, and previews its table or lists its sheets. */
export async function previewFile(
  input: Input,
  stamp: Stamp,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview | Sheet[]> {
  if (stamp.size === 0) throw emptyFile(input);
  const formats = Object.values(FORMATS);
  const file = { input, stamp, signature: readBytes(input, 0, SIGNATURE_BYTES).toString('latin1') };
  const binary = formats.filter((format) => format.content === 'binary').find((format) => format.detect(file));
  if (binary) return binary.preview(file, options, sampleScale);
  refuseOtherFormat(file);

  const text = await openText(file, options.encoding);
  // Delimited text accepts anything, so there is always a format.
  const format = formats.filter((each) => each.content === 'text').find((each) => each.detect(text))!;
  const preview = await format.preview(text, options, sampleScale);
  const { wrapping } = text;
  if (wrapping?.gzip) preview.layout.unshift('gzip');
  if (wrapping && wrapping.encoding !== 'utf-8') preview.layout.unshift(wrapping.encoding);
  return preview;
}
