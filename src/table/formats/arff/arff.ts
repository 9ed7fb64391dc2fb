import { Refusal } from '../../../contract/notice';
import { COMMA, CR, LF, SPACE } from '../../text/ascii';
import { lineReader } from '../../text/line-segments';
import { DelimitedReader } from '../../text/read-delimited';
import { sampleText, takeRows, type Text, type TextRow } from '../../text/sample';
import { fill, openStream } from '../../text/stream';
import { TextWindow } from '../../text/window';
import type { Cell } from '../../values/cells';
import { uniqueNames } from '../../values/names';
import type { TextFormat } from '../format';
import { checkCells } from '../limits';
import type { TablePreview } from '../preview';
import { ArffReader, cellsOf, tokensOf, unquoted, type ArffStorage } from './rows';

const LONGEST_HEADER = 2 ** 25;
const SAMPLE_CELLS = 2 ** 22;
const WEIGHT = /\{\s*[\d.][\d.eE+-]*\s*\}/;
const LONGEST_WEIGHT = 64;

interface Attribute {
  name: string;
  /** In lower case; "{" for a nominal attribute. */
  type: string;
  firstLevel: string;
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
      const [keyword, name, type = '', firstLevel = ''] = tokensOf(cells[0]);
      if (!/^@attribute$/i.test(keyword) || name === undefined) return [];
      if (/^relational/i.test(type))
        throw new Refusal(`${input.name}, line ${line}: relational attributes are not a flat table.`);
      return [{ name: unquoted(name), type: type.toLowerCase(), firstLevel: unquoted(firstLevel) }];
    });
    if (attributes.length === 0) throw new Refusal(`${input.name} is ARFF without an @attribute line.`);
    return { attributes, first: lines[data + 1] };
  }
}

/** Searches all of the rows, as one weight or comment may come anywhere. It takes a fraction of the time of a pass. */
async function surveyRows({ input, wrapping, start }: Text): Promise<Pick<ArffStorage, 'plain' | 'weighted'>> {
  const stream = openStream(input, wrapping, start);
  const buffer = Buffer.alloc(2 ** 20, LF);
  let plain = true;
  try {
    for (let count; (count = await fill(stream, buffer.subarray(LONGEST_WEIGHT))) > 0;) {
      const chunk = buffer.subarray(0, LONGEST_WEIGHT + count);
      const hasBrace = chunk.includes('{');
      if (hasBrace && WEIGHT.test(chunk.toString('latin1'))) return { plain: false, weighted: true };
      plain &&= !hasBrace && !chunk.includes('\\');
      for (let at = 0; plain && (at = chunk.indexOf('%', at + 1)) > 0;) plain = [LF, CR].includes(chunk[at - 1]);
      chunk.copyWithin(0, count);
    }
    return { plain, weighted: false };
  } finally {
    stream.close?.();
  }
}

async function previewArff(whole: Text, sampleScale: number): Promise<TablePreview<ArffStorage>> {
  const { input, wrapping } = whole;
  const { attributes, first } = await readHeader(whole);
  if (!first) throw new Refusal(`${input.name} has a header but no rows of data.`);
  const { start, line: firstLine } = first;
  const text = { ...whole, start, firstLine };
  const { head, later, coverage, recordBytes, length } = await sampleText(text, null, sampleScale);
  const storage: ArffStorage = {
    ...{ inMemory: false, wrapping, start, firstLine, recordBytes },
    dialect: { delimiter: first.cells[0].includes(',') ? COMMA : SPACE, comments: false, arff: true },
    omitted: attributes.map(({ type, firstLevel }) =>
      type === '{' ? firstLevel : /string|date/.test(type) ? null : 0,
    ),
    ...(await surveyRows(text)),
  };
  const header = [...attributes.map(({ name }) => name), ...(storage.weighted ? ['instance weight'] : [])];
  const names = uniqueNames(header, header.length);
  const namesOf = (type: RegExp): string[] => names.filter((_, field) => type.test(attributes[field]?.type));

  // A short sparse line stands for a long row.
  const step = Math.ceil(((head.length + later.length) * header.length) / (SAMPLE_CELLS * sampleScale));
  const rowsIn = (lines: TextRow[]): Cell[][] =>
    lines
      .flatMap(({ cells }, index) => (index % step ? [] : [cellsOf(cells[0], storage)]))
      .filter((row) => row !== null);
  const rows = rowsIn(head);
  return {
    ...{ input, format: 'arff', layout: [], names, header, storage, decimal: 'point' },
    sample: rows.concat(rowsIn(later)),
    adjacent: step > 1 ? 1 : rows.length,
    coverage: step > 1 && coverage === 'all' ? 'spread' : coverage,
    estimatedRows:
      coverage === 'all'
        ? head.filter(({ cells }) => cells[0][0] !== '%').length
        : Math.round((length - start) / recordBytes),
    async load() {
      const all = await takeRows(new TextWindow(input, wrapping, start), null, firstLine, Infinity, 0);
      const lines = all.head.filter(({ cells }) => !cells[0].startsWith('%'));
      checkCells(input, lines.length * names.length);
      const table = lines.map(({ cells }) => cellsOf(cells[0], storage));
      return {
        inMemory: true,
        columns: names.map((_, field) => table.map((row) => row?.[field])),
        lines: lines.map(({ line }) => line),
      };
    },
    nominal: namesOf(/\{/),
    annotations: namesOf(/^date$/),
    weight: storage.weighted ? names.at(-1) : undefined,
  };
}

const [plainReader, fullReader] = [lineReader(DelimitedReader), lineReader(ArffReader)];

export const arffFormat: TextFormat<ArffStorage> = {
  content: 'text',
  rowName: 'line',
  hasLines: true,
  detect: ({ input, head }) => /\.arff(\.gz)?$/i.test(input.name) || /^@relation\b/im.test(head.toString('latin1')),
  preview: (text, _, sampleScale) => previewArff(text, sampleScale),
  reader: {
    cut: fullReader.cut,
    read: (storage, ...rest) => (storage.plain ? plainReader : fullReader).read(storage, ...rest),
  },
};
