import type { Cell } from '../values/cells';
import type { Block, Segment } from './block';
import type { BlockBuilder } from './builder';
import type { SegmentReader } from './reader';
import type { MemoryTable } from './storage';

/** Rows are filled a tile at a time, so that the strided writes stay in the cache. */
const TILE_CELLS = 2 ** 14;

/** Copies a column's finite numbers to every `stride`th value, and marks the rows that hold anything else. */
function copyNumbers(
  column: ArrayLike<Cell>,
  from: number,
  odd: Uint8Array,
  values: Float64Array,
  offset: number,
  stride: number,
): void {
  for (let row = 0, out = offset; row < odd.length; row++, out += stride) {
    const cell = column[from + row];
    if (typeof cell === 'number' && cell - cell === 0) values[out] = cell;
    else if (typeof cell === 'bigint') values[out] = Number(cell);
    else odd[row] = 1;
  }
}

/** The blocks of a table that is stored column by column. Columns without a use may be absent. */
export function* readColumns(
  builder: BlockBuilder,
  columns: (ArrayLike<Cell> | undefined)[],
  { start, end }: Segment,
  lineOf: (row: number) => number,
  ragged?: MemoryTable['ragged'],
): Iterable<Block> {
  const rows = end - start;
  const span = { start, end, lines: rows };
  const { featureCount, values, file } = builder;
  const used = [...builder.used.keys()].filter((field) => builder.used[field]);
  const numeric = used.filter((field) => file.slots[field] >= 0);
  const others = used.filter((field) => file.slots[field] < 0 || field === file.groupField);
  const tileRows = Math.max(16, Math.floor(TILE_CELLS / featureCount));

  const readTile = (from: number): number => {
    const odd = new Uint8Array(Math.min(tileRows, rows - from, builder.capacity - builder.rows));
    const offset = builder.rows * featureCount;
    for (const field of numeric)
      copyNumbers(columns[field]!, from, odd, values, offset + file.slots[field], featureCount);
    for (let row = from; row < from + odd.length; row++) {
      const cells = ragged?.get(row);
      if (cells) {
        builder.rejectRow(cells, lineOf(row), 'field count', String(cells.length));
        continue;
      }
      for (const field of odd[row - from] ? used : others) builder.setCell(field, columns[field]![row]);
      if (builder.echo) builder.setEcho(columns.map((column) => column![row]));
      builder.endRow(lineOf(row));
    }
    return odd.length;
  };

  for (let row = 0; row < rows; row += readTile(row)) if (builder.full) yield builder.takeBlock(span);
  yield builder.takeBlock(span);
}

export const memoryReader: SegmentReader<MemoryTable> = {
  cut: ({ lines }) => [{ start: 0, end: lines.length, aligned: true, firstLine: 1, local: true }],
  async *read({ columns, lines, ragged }, _, segment, builder) {
    yield* readColumns(builder, columns, segment, (row) => lines[row], ragged);
  },
};
