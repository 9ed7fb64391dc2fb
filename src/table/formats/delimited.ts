import { Refusal } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import type { ReadingOptions } from '../../contract/reading-options';
import { isRemarkHeader } from '../infer/header-words';
import { findHeading, type Heading } from '../layout/header';
import type { MemoryTable } from '../read/storage';
import { DELIMITERS, guessDelimiter, hasWideSpacing, usualWidth } from '../text/delimiter';
import { lineReader } from '../text/line-segments';
import { DelimitedReader, type DelimitedStorage } from '../text/read-delimited';
import { sampleText, splitLine, type Text, type TextRow, type TextSample } from '../text/sample';
import { fitWidth, type Dialect } from '../text/scanner';
import { readVariableLines } from '../text/variable-lines';
import { cleanText, isBlank } from '../values/cells';
import { uniqueNames } from '../values/names';
import { isNumber, isWord } from '../values/numbers';
import type { TextFile, TextFormat } from './format';
import { previewPoints } from './points';
import { emptyFile, type TablePreview } from './preview';

const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i;

/** The part of a preview that says where the data rows are. */
export function textRows(
  text: Text,
  dialect: Dialect,
  sample: TextSample,
  firstData: number,
  width: number,
): Pick<TablePreview<DelimitedStorage>, 'sample' | 'adjacent' | 'coverage' | 'estimatedRows' | 'storage'> {
  const fitting = (rows: TextRow[]): string[][] =>
    rows.map((row) => (row.broken ? null : fitWidth(row.cells, width, dialect))).filter((row) => row !== null);
  const head = fitting(sample.head.slice(firstData));
  const { start, line: firstLine } = sample.head[firstData] ?? { start: sample.length, line: text.firstLine };
  const { coverage, recordBytes } = sample;
  return {
    sample: head.concat(fitting(sample.later)),
    adjacent: head.length,
    coverage,
    estimatedRows:
      coverage === 'all' ? sample.head.length - firstData : Math.round((sample.length - start) / recordBytes),
    storage: { inMemory: false, dialect, wrapping: text.wrapping, start, firstLine, recordBytes },
  };
}

/** The table's width without the empty fields that a trailing separator leaves. */
function widthOf(rows: TextRow[]): number {
  const usual = usualWidth(rows);
  const full = rows.filter(({ cells }) => cells.length >= usual - 1 && cells.length <= usual);
  let width = usual;
  while (width > 1 && full.every(({ cells }) => isBlank(cells[width - 1]))) width--;
  return width;
}

/** The table's width, if a line of that width that starts with # is a row, as where the first column holds names or colours. */
async function hashRowWidth({ head, comments }: TextSample, dialect: Dialect): Promise<number | undefined> {
  const tight = comments.filter(({ cells }) => /^#[^\s#]/.test(cells[0]));
  const rows = await Promise.all(tight.slice(-10).map(({ cells }) => splitLine(cells[0], dialect)));
  const leads = new Set(head.slice(1).map(({ cells }) => cells[0]));
  // A row is commented out if the # stands before a number like the others, or before a class that they have.
  if ([...leads].filter(isNumber).length > leads.size / 2 || rows.some(([lead]) => leads.has(lead.slice(1))))
    return undefined;
  if (tight.length === 0 && 2 * leads.size < head.length) return undefined;
  return head.length > 1 ? usualWidth(head) : rows.at(-1)?.length;
}

/** The names in a comment right above the data, as NumPy writes them, or under a first header of "#". */
async function commentedHeader(
  sample: TextSample,
  dialect: Dialect,
  first: TextRow,
  width: number,
): Promise<string[] | null> {
  const line = sample.comments.find((comment) => comment.line === first.line - 1)?.cells[0];
  if (line === undefined || width < 2) return null;
  for (const candidate of [line.replace(/^#+ */, ''), line]) {
    const cells = fitWidth(await splitLine(candidate, dialect), width, dialect);
    if (cells?.every(isWord)) return cells.map(cleanText);
  }
  return null;
}

function headerMismatch(text: Text, { header, top }: Heading, sample: TextSample, width: number): Refusal | undefined {
  if (header === null || header.length === width) return undefined;
  const { line } = sample.head[top];
  return new Refusal(
    `${text.input.name}, line ${line}: the header has ${counted(header.length, 'name')}, but most rows have ` +
      `${counted(width, 'field')}. Look for a separator inside a name or a number, or read the file without its header.`,
    { place: { line }, remedies: [{ title: 'Read without the header', options: { header: false } }] },
  );
}

/** What is needed to read the text with its variables in rows, from the first line of the table's width on. */
function gridOf(
  text: Text,
  dialect: Dialect,
  sample: TextSample,
  top: number,
  width: number,
  options: ReadingOptions,
): TablePreview['grid'] {
  const isFull = ({ cells }: TextRow): boolean =>
    cells.length >= width - 1 && 2 * cells.filter((cell) => cell !== '').length > width;
  const sampled = [
    ...sample.head.slice(sample.head.findIndex((row, index) => index >= top || isFull(row))),
    ...sample.later,
  ];
  const hasCommas = (): boolean =>
    sampled.some(({ cells }) => cells.some((cell) => cell.includes(',') && isNumber(cell)));
  const table = { ...text, start: sampled[0].start, firstLine: sampled[0].line };
  return { sampled, all: () => readVariableLines(table, dialect, width, options.decimal !== 'comma' && !hasCommas()) };
}

async function previewDelimited(
  whole: TextFile,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview<DelimitedStorage | MemoryTable>> {
  const { head } = whole;
  const points = options.delimiter ? null : await previewPoints(whole);
  if (points) return points;
  const declared = SEPARATOR_LINE.exec(head.toString('latin1', 0, 200));
  const text = declared ? { ...whole, start: whole.start + declared[0].length, firstLine: 2 } : whole;
  const delimiter = options.delimiter
    ? DELIMITERS[options.delimiter]
    : (declared?.[1].charCodeAt(0) ?? (await guessDelimiter(text, head)));
  const wideSpacing = delimiter === DELIMITERS.space && head.includes('  ') && (await hasWideSpacing(text));
  const dialect: Dialect = { delimiter, wideSpacing, comments: true, arff: false };
  let sample = await sampleText(text, dialect, sampleScale);
  dialect.hashRowWidth = await hashRowWidth(sample, dialect);
  if (dialect.hashRowWidth && sample.comments.length > 0) sample = await sampleText(text, dialect, sampleScale);
  if (sample.head.length === 0) throw emptyFile(text.input);

  let width = widthOf([...sample.head, ...sample.later]);
  const heading = findHeading(sample.head, width, options.header);
  if (heading.header?.length === width + 1 && isRemarkHeader(heading.header[width])) {
    dialect.lastOptional = true;
    width++;
  }
  const { top, firstData } = heading;
  let { header } = heading;
  const shapeError = headerMismatch(text, heading, sample, width);
  if (header === null && options.header !== false)
    header = await commentedHeader(sample, dialect, sample.head[top], width);
  dialect.quotesText = /^\s*"/.test(head.toString('latin1', 0, 8)) && /\n.*"/.test(head.toString('latin1', 0, 2 ** 13));
  const rows = textRows(text, dialect, sample, firstData, width);
  if (
    sample.head.length > 1 &&
    (shapeError || rows.sample.length === 0) &&
    !sample.head.some(({ cells }) => cells.some(isNumber))
  ) {
    throw new Refusal(`${text.input.name} is text, but not a table: it has no numeric column.`);
  }
  const headerLines = (sample.head[firstData]?.line ?? sample.head[top].line + 1) - 1;
  const headerLine = sample.head[top].line - Number(heading.header === null);
  const skipped = headerLines - Number(header !== null);
  const name = Object.entries(DELIMITERS).find(([, byte]) => byte === delimiter)?.[0];
  const encoding = text.wrapping?.encoding ?? 'utf-8';
  return {
    input: text.input,
    format: 'delimited',
    layout: [name ? `${name}s` : `separated by "${String.fromCharCode(delimiter)}"`],
    skipped: skipped > 0 ? `${counted(skipped, 'line')} skipped above the data` : undefined,
    skippedRows: [...sample.comments, ...sample.head.slice(0, firstData)]
      .filter(({ line }) => line <= headerLines && (header === null || line !== headerLine))
      .sort((a, b) => a.line - b.line),
    units: heading.units,
    names: uniqueNames(header, width),
    header,
    weakHeader: heading.header === null && header !== null,
    ...rows,
    shapeError,
    details: {
      dialect: {
        delimiter: String.fromCharCode(delimiter),
        decimal: '.',
        header: header !== null,
        headerLines,
        encoding,
      },
    },
    grid: gridOf(text, dialect, sample, top, width, options),
  };
}

export const delimitedFormat: TextFormat<DelimitedStorage> = {
  content: 'text',
  rowName: 'line',
  hasLines: true,
  detect: () => true,
  preview: previewDelimited,
  reader: lineReader(DelimitedReader),
};
