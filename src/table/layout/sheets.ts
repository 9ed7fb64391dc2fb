import { type Notice, Refusal, type Remedy } from '../../contract/notice';
import { listed } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import type { Sheet } from '../formats/format';
import { emptyFile, type FilePreview } from '../formats/preview';
import { classRank } from '../infer/header-words';
import { NameIndex } from '../values/names';
import { isNumber } from '../values/numbers';
import { areAlike, fieldNamed, mayHoldClass } from './clues';
import { asLabels, holdsLabelsOf, isLabelList } from './labels/find';
import type { Labels } from './labels/join';
import { withNotices } from './loaded';

const JUDGED_ROWS = 100;

/** The tables that are read from a file, and the one that holds their classes. */
export interface FileTables {
  tables: FilePreview[];
  labels?: Labels;
}

type SheetPreview = FilePreview & { className: string };

function numbersIn({ sample }: FilePreview): number {
  return sample.slice(0, JUDGED_ROWS).reduce((sum, row) => sum + row.filter(isNumber).length, 0);
}

function sheetNamed(input: Input, sheets: Sheet[], reference: string, option: 'sheet' | 'labels'): Sheet {
  const names = sheets.map(({ name }) => name);
  const sheet = sheets[new NameIndex(names).find(reference)] ?? sheets[Number(reference) - 1];
  if (sheet) return sheet;
  throw new Refusal(`${input.name} has no sheet or variable "${reference}". It has ${listed(names)}.`, {
    remedies: names.map((name) => ({ title: `Read "${name}"`, options: { [option]: name } })),
  });
}

/** How many letters two names share at their starts or ends: y_train goes with X_train, and not with X_test. */
function likeness(first: string, second: string): number {
  const [a, b] = [first, second].map((name) => [...name.toLowerCase()]);
  const shared = (): number => [...a, ''].findIndex((letter, at) => letter !== b[at]);
  const atStart = shared();
  [a, b].forEach((letters) => letters.reverse());
  return Math.max(atStart, shared());
}

async function labelsAmong(
  others: SheetPreview[],
  main: SheetPreview,
  options: ReadingOptions,
): Promise<SheetPreview | undefined> {
  if (
    !main.bare &&
    mayHoldClass(main) &&
    (options.label === undefined || fieldNamed(main, options.label) !== undefined)
  )
    return undefined;
  const misfit = ({ estimatedRows }: FilePreview): number =>
    Math.min(Math.abs(estimatedRows - main.estimatedRows), Math.abs(estimatedRows - main.names.length));
  const merit = ({ className }: SheetPreview): number => likeness(className, main.className) + classRank(className) / 4;
  for (const other of others.toSorted((a, b) => merit(b) - merit(a)))
    if ((!isLabelList(other) || misfit(other) <= 1) && (await holdsLabelsOf(other, [main], options))) return other;
  return undefined;
}

/** Sheets with the same columns and no class among them are one class each. So are matrices of one height or width. */
function classSheets(main: SheetPreview, all: SheetPreview[], { classPerFile }: ReadingOptions): SheetPreview[] {
  const isFull = (sheet: FilePreview): boolean => sheet.sample.length > 1 && numbersIn(sheet) > 0;
  const like = [
    all.filter((sheet) => isFull(sheet) && areAlike(main, sheet)),
    all.filter((sheet) => sheet.bare && sheet.names.length > 1 && sheet.estimatedRows === main.estimatedRows),
  ].reduce((longest, each) => (each.length > longest.length ? each : longest));
  return like.length > 1 && (classPerFile ?? !like.every(mayHoldClass)) ? like : [main];
}

/** Chooses among the sheets of a workbook or the variables of a MATLAB file. Only a file that is `alone` can have a sheet per class. */
export async function chooseSheets(
  { input, stamp, source }: Pick<FilePreview, 'input' | 'stamp' | 'source'>,
  sheets: Sheet[],
  options: ReadingOptions,
  alone: boolean,
): Promise<FileTables> {
  const open = ({ name, preview }: Sheet): SheetPreview => ({ ...preview(), stamp, source, className: name });
  const [asked, askedLabels] = (['sheet', 'labels'] as const).map((option) =>
    options[option] === undefined ? undefined : open(sheetNamed(input, sheets, options[option], option)),
  );
  const visible = sheets
    .filter(({ hidden, empty }) => !hidden && !empty)
    .map(open)
    .filter(({ className }) => className !== askedLabels?.className);
  if (!asked && visible.length === 0) {
    const hidden = sheets.filter(({ hidden, empty }) => hidden && !empty).map(({ name }) => name);
    if (hidden.length === 0) throw emptyFile(input);
    throw new Refusal(`${input.name} has data only in hidden sheets: ${listed(hidden)}.`, {
      remedies: hidden.map(asSheet),
    });
  }
  // The first with a fair share of the numbers, so not a cover, notes or a list of labels.
  const numbers = visible.map((sheet) => (isLabelList(sheet) ? 0 : numbersIn(sheet)));
  const most = Math.max(...numbers);
  const hasShare = visible.filter((_, index) => numbers[index] >= most / 4);
  let main = asked ?? hasShare[0];
  const besides = (sheet: SheetPreview): SheetPreview[] =>
    visible.filter(({ className }) => className !== sheet.className);
  let labels = askedLabels ?? (options.classPerFile ? undefined : await labelsAmong(besides(main), main, options));
  // A sample sheet may come first.
  for (const other of asked || labels || options.classPerFile ? [] : hasShare.slice(1, 3))
    if (!labels && (await labelsAmong([main], other, options))) [main, labels] = [other, main];
  const tables = asked || labels || !alone ? [main] : classSheets(main, visible, options);

  const names = tables.map(({ className }) => className);
  const unread = visible.filter(
    (sheet) =>
      !names.includes(sheet.className) &&
      sheet !== labels &&
      numbersIn(sheet) >= Math.min(most / 4, 20) &&
      !isLabelList(sheet),
  );
  const [noun, nouns] = main.bare ? ['variable', 'variables'] : ['sheet', 'sheets'];
  const notices: Notice[] = [];
  if (tables.length > 1 && !options.classPerFile) {
    const message = `No column holds a class, so each of the ${nouns} ${listed(names)} was taken as one.`;
    notices.push({ level: 'info', assumed: true, message, remedies: [asSheet(main.className)] });
  }
  if (!asked && unread.length > 0) {
    const others = unread.map(({ className }) => className);
    const perSheet = alone && !labels && tables.length === 1 && unread.some((sheet) => areAlike(main, sheet));
    notices.push({
      level: 'info',
      message: `${input.name} also has data in ${listed(others)}. Only ${listed(names)} ${names.length > 1 ? 'were' : 'was'} read.`,
      remedies: [
        ...others.slice(0, 3).map(asSheet),
        ...(perSheet ? [{ title: `Each ${noun} is one class`, options: { classPerFile: true } }] : []),
      ],
    });
  }
  const isOne = tables.length === 1;
  const described = tables.map((table) => ({
    ...table,
    className: isOne ? undefined : table.className,
    layout: [isOne ? `${noun} "${main.className}"` : `${nouns} ${listed(names)}`],
    input: isOne ? input : { ...input, name: `${input.name}, ${noun} "${table.className}"` },
    details: { sheets: sheets.map(({ name }) => name), ...(isOne && { sheet: main.className }) },
  }));
  return {
    tables: described.with(0, withNotices(described[0], ...notices)),
    labels: labels && (await asLabels(labels, `${noun} "${labels.className}"`)),
  };
}

function asSheet(sheet: string): Remedy {
  return { title: `Read "${sheet}"`, options: { sheet } };
}
