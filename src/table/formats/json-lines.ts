import type { BlockBuilder } from '../builder';
import type { Cell } from '../cells';
import type { JsonLinesSource } from '../source';
import { decode } from '../text/decode';
import type { RecordReader } from '../text/read-lines';
import type { TextWindow } from '../text/window';
import { eachCell, recordOnLine } from './json-record';

/** Feeds lines of JSON to a builder. */
export class JsonLinesReader implements RecordReader {
  private readonly fields: Map<string, number>;
  private readonly cells: Cell[];

  constructor(
    private readonly window: TextWindow,
    private readonly builder: BlockBuilder,
    { keys }: JsonLinesSource,
  ) {
    this.fields = new Map(keys.map((key, field) => [key, field]));
    this.cells = keys.map(() => null);
  }

  readRecord(line: number): number {
    const { window, builder, cells } = this;
    const start = window.at;
    window.skipLine();
    const text = decode(window.bytes, start, window.at).trim();
    window.at--;
    if (text === '' || text.startsWith('```')) return 1;
    const record = recordOnLine(text);
    if (record === null) builder.rejectRow([text], line, 'record', text);
    else {
      cells.fill(null);
      eachCell(record, this.place);
      builder.addRow(cells, line);
    }
    return 1;
  }

  private readonly place = (key: string, cell: Cell): void => {
    const field = this.fields.get(key);
    if (field !== undefined) this.cells[field] = cell;
  };
}
