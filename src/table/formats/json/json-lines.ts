import type { ReadingOptions } from '../../../contract/reading-options';
import type { MemoryTable } from '../../read/storage';
import { lineReader } from '../../text/line-segments';
import { sampleText, takeRows, type TextRow } from '../../text/sample';
import { TextWindow } from '../../text/window';
import type { TextFile, TextFormat } from '../format';
import type { TablePreview } from '../preview';
import { jsonFormat, previewRecords, tabulate } from './json';
import { JsonLinesReader, type JsonLinesStorage } from './lines-reader';
import { recordOnLine } from './record';

/** Whether the text starts with a whole record on a line of its own, and goes on. */
function startsWithRecordLine(head: Buffer): boolean {
  const [first, second] = head
    .toString()
    .split(/[\r\n]+/, 3)
    .map((line) => line.trim())
    .filter((line) => !line.startsWith('```'));
  return Boolean(second && recordOnLine(first));
}

function recordsIn(rows: TextRow[]): object[] {
  return rows.map(({ cells }) => recordOnLine(cells[0])).filter((record) => record !== null);
}

async function previewLines(
  text: TextFile,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview<JsonLinesStorage | MemoryTable>> {
  const { input, wrapping, start, firstLine } = text;
  const { head, later, coverage, recordBytes, length } = await sampleText(text, null, sampleScale);
  const first = recordsIn(head);
  // Where most lines are no records, the text is one document after all.
  if (2 * first.length < head.length) return jsonFormat.preview(text, options, sampleScale);
  const columns = tabulate(input, first.concat(recordsIn(later)));
  return {
    ...previewRecords(input, columns, Infinity),
    format: 'jsonl',
    async load() {
      const all = await takeRows(new TextWindow(input, wrapping, start), null, firstLine, Infinity, 0);
      const rows = all.head.filter(({ cells }) => !cells[0].startsWith('```'));
      const whole = tabulate(
        input,
        rows.map(({ cells }) => recordOnLine(cells[0])),
      );
      return {
        inMemory: true,
        columns: [...columns.keys()].map((key) => whole.get(key)!),
        lines: rows.map(({ line }) => line),
      };
    },
    adjacent: first.length,
    coverage,
    estimatedRows: coverage === 'all' ? head.length : Math.round(length / recordBytes),
    storage: { inMemory: false, keys: [...columns.keys()], wrapping, start, firstLine, recordBytes },
  };
}

export const jsonLinesFormat: TextFormat<JsonLinesStorage> = {
  content: 'text',
  rowName: 'line',
  hasLines: true,
  detect: (text) =>
    /\.(jsonl|ndjson)(\.gz)?$/i.test(text.input.name) || (jsonFormat.detect(text) && startsWithRecordLine(text.head)),
  preview: previewLines,
  reader: lineReader(JsonLinesReader),
};
