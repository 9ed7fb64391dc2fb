import { unzipSync, zipSync } from 'fflate';
import { Refusal } from '../../../contract/notice';
import { grouped } from '../../../contract/phrases';
import type { Input } from '../../../contract/reading';

/** The library holds each sheet's XML as one string, and strings stop at 512 MB. */
export const LARGEST_WORKBOOK = 500 * 2 ** 20;
const MOST_EXPANSION = 200;
const HARMLESS_BYTES = 2 ** 24;
const HARMLESS_CELLS = 2 ** 25;
/** A cell takes more XML than this, so a sheet with fewer bytes to each place in its grid is nearly all blank. */
const LEAST_BYTES_PER_CELL = 2;
const FILLED_CELL = /<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Z]+)(\d+)["'][^<>]*(?<!\/)>/g;
const IMPOSSIBLE_ROW = /<(?:\w+:)?row\s(?:[^<>]*?\s)?r=["'](?!\d{1,7}["'])/;

/** The library fills in the whole rectangle, so one cell in a far corner would take all the memory. */
function checkExtent(input: Input, xml: Uint8Array): void {
  const text = Buffer.from(xml.buffer, xml.byteOffset, xml.length).toString('latin1');
  let [letters, rows] = ['', 0];
  for (let match; (match = FILLED_CELL.exec(text));) {
    if (match[1].length > letters.length || (match[1].length === letters.length && match[1] > letters))
      letters = match[1];
    rows = Math.max(rows, Number(match[2]));
  }
  const columns = [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
  if (rows * columns > Math.max(HARMLESS_CELLS, text.length / LEAST_BYTES_PER_CELL) || IMPOSSIBLE_ROW.test(text)) {
    throw new Refusal(
      `${input.name} has a nearly blank sheet that reaches to column ${letters} and row ${grouped(rows)}. ` +
        'Delete the stray cells, or save the table as CSV.',
    );
  }
}

/** The workbook's XML parts in an archive without compression, once they are known to be of a sane size. */
export function checkedArchive(input: Input, bytes: Uint8Array): Uint8Array {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      unpacked += originalSize;
      if (unpacked <= Math.min(LARGEST_WORKBOOK, Math.max(HARMLESS_BYTES, MOST_EXPANSION * bytes.length))) return true;
      throw new Refusal(
        `${input.name} would unpack to ${grouped(Math.round(unpacked / 2 ** 20))} MB or more, ` +
          'which is too much for a workbook of its size. Save the sheet as CSV.',
      );
    },
  });
  if (!('xl/workbook.xml' in parts)) {
    throw new Refusal(`${input.name} is a zip archive but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.`);
  }
  for (const [name, xml] of Object.entries(parts))
    if (!/sharedStrings|calcChain|styles/.test(name)) checkExtent(input, xml);
  return zipSync(parts, { level: 0 });
}
