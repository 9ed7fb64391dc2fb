import { LIMITS } from '../../../contract/limits';
import type { BlockBuilder } from '../../read/builder';
import { decode } from '../../text/decode';
import type { LineStorage } from '../../text/line-segments';
import type { RecordReader } from '../../text/read-lines';
import type { TextWindow } from '../../text/window';
import type { Cell } from '../../values/cells';
import { FlatRecords } from './flat-record';
import { eachCell, recordOnLine } from './record';

export interface JsonLinesStorage extends LineStorage {
  /** Each field's key. */
  keys: string[];
}

/** Feeds lines of JSON to a builder. */
export class JsonLinesReader implements RecordReader {
  private readonly fields: Map<string, number>;
  private readonly cells: Cell[];
  private readonly flat: FlatRecords;

  constructor(
    private readonly window: TextWindow,
    private readonly builder: BlockBuilder,
    { keys }: JsonLinesStorage,
  ) {
    this.fields = new Map(keys.map((key, field) => [key, field]));
    this.cells = keys.map(() => null);
    this.flat = new FlatRecords(window, builder, keys);
  }

  readRecord(line: number): number {
    const { window, builder, cells } = this;
    const start = window.at;
    if (!builder.echo && this.flat.read()) {
      builder.endRow(line);
      return 1;
    }
    builder.forgetRow();
    window.at = start;
    window.skipLine();
    const text = decode(window.bytes, start, window.at).trim();
    window.at--;
    if (text === '' || text.startsWith('```')) return 1;
    const record = recordOnLine(text);
    if (record === null) builder.rejectRow([text], line, 'invalid record', text);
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
    else if (this.builder.statistics.unseenKeys.size <= LIMITS.columns) this.builder.statistics.unseenKeys.add(key);
  };
}
