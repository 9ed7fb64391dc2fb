import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/options';
import { listed } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import { readBytes } from '../bytes';
import type { Cell } from '../cells';
import { isNumber } from '../guess/body';
import { NameIndex } from '../names';
import type { Glimpse } from '../source';
import { glimpseGrid } from './held';

interface Sheet {
  sheet: string;
  data: Cell[][];
}

/** The library holds each sheet's XML as one string, and strings stop at 512 MB. */
const LARGEST_UNPACKED = 500 * 2 ** 20;
const MOST_EXPANSION = 200;
const HARMLESS_BYTES = 2 ** 24;
const JUDGED_ROWS = 100;

/** Judges the archive by its directory, before anything is unpacked. */
function checkArchive(input: Input, bytes: Uint8Array): void {
  let [unpacked, isWorkbook] = [0, false];
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) unpacked += originalSize;
      isWorkbook ||= name === 'xl/workbook.xml';
      return false;
    },
  });
  if (!isWorkbook)
    throw new Refusal(`${input.name} is a zip archive but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.`);
  if (unpacked > LARGEST_UNPACKED || unpacked > Math.max(HARMLESS_BYTES, MOST_EXPANSION * bytes.length)) {
    throw new Refusal(
      `${input.name} would unpack to ${Math.round(unpacked / 2 ** 20)} MB, which is too much for a workbook of its size. Save the sheet as CSV.`,
    );
  }
}

async function readSheets(input: Input, size: number): Promise<Sheet[]> {
  if (size > LARGEST_UNPACKED) throw new Refusal(`${input.name} is too large for a workbook. Save the sheet as CSV.`);
  const bytes = readBytes(input, 0, size);
  try {
    checkArchive(input, bytes);
    return (await readWorkbook(bytes.buffer)) as Sheet[];
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${input.name} is a damaged workbook (${(error as Error).message}).`);
  }
}

/** The first sheet that holds a fair share of the workbook's numbers, so not a cover or notes. */
function guessSheet(sheets: Sheet[]): number {
  const numbers = sheets.map(({ data }) =>
    data.slice(0, JUDGED_ROWS).reduce((sum, row) => sum + row.filter(isNumber).length, 0),
  );
  const most = Math.max(...numbers);
  return numbers.findIndex((count) => count >= most / 4);
}

export async function glimpseWorkbook(
  input: Input,
  size: number,
  options: ReadingOptions,
  effort: number,
): Promise<Glimpse> {
  const sheets = await readSheets(input, size);
  if (sheets.length === 0) throw new Refusal(`${input.name} has no sheet.`);
  const names = sheets.map(({ sheet }) => sheet);
  let index = options.sheet === undefined ? guessSheet(sheets) : new NameIndex(names).find(options.sheet);
  if (index < 0 && sheets[Number(options.sheet) - 1]) index = Number(options.sheet) - 1;
  if (index < 0) {
    throw new Refusal(`${input.name} has no sheet "${options.sheet}". Its sheets are ${listed(names)}.`, {
      remedies: names.map((sheet) => ({ title: `Read "${sheet}"`, options: { sheet } })),
    });
  }
  const glimpse = glimpseGrid(input, 'xlsx', sheets[index].data, options.header, effort);
  return {
    ...glimpse,
    layout: [`sheet "${names[index]}"`, ...glimpse.layout],
    details: { sheets: names, sheet: names[index] },
  };
}
