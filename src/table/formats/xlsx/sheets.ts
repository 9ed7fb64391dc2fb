import readWorkbook from 'read-excel-file/universal';
import { Refusal } from '../../../contract/notice';
import type { ReadingOptions } from '../../../contract/reading-options';
import { listed } from '../../../contract/phrases';
import { readBytes } from '../../io/bytes';
import { keepingLatest } from '../../io/latest';
import type { MemoryTable } from '../../read/storage';
import type { Cell } from '../../values/cells';
import { NameIndex } from '../../values/names';
import { isNumber } from '../../values/numbers';
import type { BinaryFile } from '../format';
import { previewGrid } from '../in-memory';
import type { TablePreview } from '../preview';
import { checkedArchive, LARGEST_WORKBOOK } from './archive';

interface Sheet {
  sheet: string;
  data: Cell[][];
}

const JUDGED_ROWS = 100;

/** Parsing is slow, and each change of options previews the file again. */
const readSheets = keepingLatest(async (input, { size }): Promise<Sheet[]> => {
  if (size > LARGEST_WORKBOOK) throw new Refusal(`${input.name} is too large for a workbook. Save the sheet as CSV.`);
  const bytes = readBytes(input, 0, size);
  try {
    return (await readWorkbook(checkedArchive(input, bytes).buffer as ArrayBuffer)) as Sheet[];
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${input.name} is a damaged workbook (${(error as Error).message}).`);
  }
});

/** The first sheet that holds a fair share of the workbook's numbers, so not a cover or notes. */
function guessSheet(sheets: Sheet[]): number {
  const numbers = sheets.map(({ data }) =>
    data.slice(0, JUDGED_ROWS).reduce((sum, row) => sum + row.filter(isNumber).length, 0),
  );
  const most = Math.max(...numbers);
  return numbers.findIndex((count) => count >= most / 4);
}

export async function previewWorkbook(
  { input, stamp }: BinaryFile,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview<MemoryTable>> {
  const sheets = await readSheets(input, stamp);
  if (sheets.length === 0) throw new Refusal(`${input.name} has no sheet.`);
  const names = sheets.map(({ sheet }) => sheet);
  let index = options.sheet === undefined ? guessSheet(sheets) : new NameIndex(names).find(options.sheet);
  if (index < 0 && sheets[Number(options.sheet) - 1]) index = Number(options.sheet) - 1;
  if (index < 0) {
    throw new Refusal(`${input.name} has no sheet "${options.sheet}". Its sheets are ${listed(names)}.`, {
      remedies: names.map((sheet) => ({ title: `Read "${sheet}"`, options: { sheet } })),
    });
  }
  const preview = previewGrid(input, 'xlsx', sheets[index].data, options.header, sampleScale);
  return {
    ...preview,
    layout: [`sheet "${names[index]}"`],
    details: { sheets: names, sheet: names[index] },
  };
}
