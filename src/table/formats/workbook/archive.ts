import { unzipSync, zipSync } from 'fflate';
import { Refusal } from '../../../contract/notice';
import type { Input } from '../../../contract/reading';
import { checkCells, unpackLimit, unpacksTooFar } from '../limits';

/** The library holds each sheet's XML as one string, and strings stop at 512 MB. */
const LARGEST_WORKBOOK = 500 * 2 ** 20;
const ODS_ROW_OR_CELL = /<(?:\w+:)?(?:covered-)?table-(row|cell)\b([^<>]*)>/g;
const REPEATS = /number-(?:rows|columns)-repeated\s*=\s*["'](\d+)/;

/** OpenDocument writes a run of equal cells or rows once, and the library spells it out. */
function checkRepeats(input: Input, xml: Uint8Array): void {
  let [rows, cells] = [1, 0];
  const text = Buffer.from(xml.buffer, xml.byteOffset, xml.length).toString('latin1');
  for (const [, element, attributes] of text.matchAll(ODS_ROW_OR_CELL)) {
    const repeats = Number(REPEATS.exec(attributes)?.[1] ?? 1);
    if (element === 'row') rows = repeats;
    else if (!attributes.endsWith('/') || attributes.includes('value')) checkCells(input, (cells += rows * repeats));
  }
}

/** The workbook's XML parts in an archive without compression, once they are known to be of a sane size. */
export function checkedArchive(input: Input, bytes: Uint8Array): Uint8Array {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize, size }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      unpacked += Math.max(originalSize, size);
      if (unpacked > Math.min(LARGEST_WORKBOOK, unpackLimit(bytes.length))) throw unpacksTooFar(input);
      return true;
    },
  });
  if ('content.xml' in parts) checkRepeats(input, parts['content.xml']);
  else if (!('xl/workbook.xml' in parts))
    throw new Refusal(`${input.name} is a zip archive but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.`);
  return zipSync(parts, { level: 0 });
}
