import { Refusal } from '../../contract/notice';
import type { MemoryTable } from '../read/storage';
import { COMMA, SPACE } from '../text/ascii';
import { lineReader } from '../text/line-segments';
import { DelimitedReader, type DelimitedStorage } from '../text/read-delimited';
import { sampleText, splitLine, takeRows, type Text, type TextRow } from '../text/sample';
import type { Dialect } from '../text/scanner';
import { TextWindow } from '../text/window';
import type { Cell } from '../values/cells';
import { uniqueNames } from '../values/names';
import { textRows } from './delimited';
import type { TextFormat } from './format';
import { previewColumns } from './in-memory';
import type { TablePreview } from './preview';

const ATTRIBUTE = /^@attribute\s+(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^\s{]+))\s*(.*)$/i;
const ARFF: Dialect = { delimiter: COMMA, comments: false, arff: true };
const LONGEST_HEADER = 2 ** 25;
const MOST_SPARSE_CELLS = 2 ** 25;

interface Attribute {
  name: string;
  /** A nominal attribute's list of values. */
  levels?: string;
}

/** The attributes, and the first line of data if there is one. */
async function readHeader({ input, wrapping, start }: Text): Promise<{ attributes: Attribute[]; first?: TextRow }> {
  for (let bytes = 2 ** 15; ; bytes *= 4) {
    const { head, ended } = await takeRows(new TextWindow(input, wrapping, start), null, 1, bytes, 1);
    const lines = head.filter(({ cells }) => !cells[0].startsWith('%'));
    const data = lines.findIndex(({ cells }) => /^@data\b/i.test(cells[0]));
    if (data < 0 && (ended || bytes >= LONGEST_HEADER))
      throw new Refusal(`${input.name} is ARFF without an @data line.`);
    if (data < 0 || (data === lines.length - 1 && !ended && bytes < LONGEST_HEADER)) continue;
    const attributes = lines.slice(0, data).flatMap(({ cells, line }) => {
      const [match, single, double, bare, type] = ATTRIBUTE.exec(cells[0]) ?? [];
      if (match === undefined) return [];
      if (/^relational/i.test(type))
        throw new Refusal(`${input.name}, line ${line}: relational attributes are not a flat table.`);
      return [{ name: (single ?? double ?? bare).replace(/\\(.)/g, '$1'), levels: /^\{(.*)\}/.exec(type)?.[1] }];
    });
    if (attributes.length === 0) throw new Refusal(`${input.name} is ARFF without an @attribute line.`);
    return { attributes, first: lines[data + 1] };
  }
}

/** Rows such as "{0 1.5, 3 yes}" leave out zeros, and a nominal attribute's first value. */
async function previewSparse(
  text: Text,
  attributes: Attribute[],
  sampleScale: number,
): Promise<TablePreview<MemoryTable>> {
  const { input } = text;
  const { head, coverage } = await sampleText(text, null, 512);
  const rows = head.filter(({ cells }) => !cells[0].startsWith('%'));
  if (coverage !== 'all' || rows.length * attributes.length > MOST_SPARSE_CELLS) {
    throw new Refusal(`${input.name} is too large for sparse ARFF. Save it as ordinary ARFF or as CSV.`);
  }
  const columns: Cell[][] = [];
  for (const { levels } of attributes)
    columns.push(new Array<Cell>(rows.length).fill(levels ? (await splitLine(levels, ARFF))[0] : 0));
  rows.forEach(({ cells: [record], line }, row) => {
    const malformed = (): Refusal =>
      new Refusal(`${input.name}, line ${line} is not a sparse row of this table.`, { place: { line } });
    if (!record.startsWith('{') || !record.includes('}')) throw malformed();
    for (const [, field, single, double, bare] of record.matchAll(/[{,]\s*(\d+)\s+(?:'([^']*)'|"([^"]*)"|([^,}]*))/g)) {
      if (Number(field) >= columns.length) throw malformed();
      columns[Number(field)][row] = single ?? double ?? bare;
    }
  });
  const header = attributes.map(({ name }) => name);
  return previewColumns(
    input,
    'arff',
    header,
    { inMemory: true, columns, lines: rows.map(({ line }) => line) },
    sampleScale,
  );
}

async function previewArff(whole: Text, sampleScale: number): Promise<TablePreview<DelimitedStorage | MemoryTable>> {
  const { input } = whole;
  const { attributes, first } = await readHeader(whole);
  if (!first) throw new Refusal(`${input.name} has a header but no rows of data.`);
  const text = { ...whole, start: first.start, firstLine: first.line };
  const header = attributes.map(({ name }) => name);
  const names = uniqueNames(header, header.length);
  const declared = { decimal: 'point', nominal: names.filter((_, field) => attributes[field].levels) } as const;
  if (first.cells[0].startsWith('{')) return { ...(await previewSparse(text, attributes, sampleScale)), ...declared };
  const dialect = { ...ARFF, delimiter: first.cells[0].includes(',') ? COMMA : SPACE };
  const rows = textRows(text, dialect, await sampleText(text, dialect, sampleScale), 0, header.length);
  return { input, format: 'arff', layout: [], names, header, ...rows, ...declared };
}

export const arffFormat: TextFormat<DelimitedStorage> = {
  content: 'text',
  rowName: 'line',
  hasLines: true,
  detect: ({ input, head }) => /\.arff(\.gz)?$/i.test(input.name) || /^@relation\b/im.test(head.toString('latin1')),
  preview: (text, _, sampleScale) => previewArff(text, sampleScale),
  reader: lineReader(DelimitedReader),
};
