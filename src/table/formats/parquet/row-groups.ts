import type { FileMetaData, SchemaTree } from 'hyparquet';
import type { Input } from '../../../contract/reading';
import { readBytes, type Stamp } from '../../io/bytes';
import { keepingLatest } from '../../io/latest';
import type { Segment } from '../../read/block';
import type { Cell } from '../../values/cells';
import { clockText } from '../clock';
import { refusingDamage } from '../limits';
import { codecsFor } from './codecs';
import { flatCursor, listCursor, type RowCursor } from './cursors';
import { parquetMetadata, parquetSchema } from './library';
import { PageReader } from './pages';
import type { ParquetStorage } from './storage';

const TAIL_BYTES = 8;
const MOST_FOOTER_BYTES = 2 ** 28;

/** A column of the file that can be read. */
export interface Leaf {
  /** From the schema's root to the values. */
  path: SchemaTree[];
  /** Its place among the chunks of each row group. */
  chunk: number;
}

export interface ParquetFile {
  metadata: FileMetaData;
  leaves: Leaf[];
  /** The row groups that have rows. */
  groups: FileMetaData['row_groups'];
  pagesOf(group: number, chunk: number): PageReader;
}

function pathsIn(path: SchemaTree[]): SchemaTree[][] {
  const { children } = path.at(-1)!;
  return children.length === 0 ? [path] : children.flatMap((child) => pathsIn([...path, child]));
}

/** Every segment needs the footer, which is long in a wide file. */
export const openParquet = keepingLatest((input, { size }) =>
  refusingDamage(input, 'Parquet', async (): Promise<ParquetFile> => {
    const tail = readBytes(input, Math.max(0, size - TAIL_BYTES), TAIL_BYTES);
    const length = tail.readUInt32LE() + TAIL_BYTES;
    if (tail.toString('latin1', 4) !== 'PAR1' || length > Math.min(size, MOST_FOOTER_BYTES)) throw new RangeError();
    const metadata = parquetMetadata(readBytes(input, size - length, length).buffer);
    const leaves = pathsIn([parquetSchema(metadata)]).map((path, chunk) => ({ path, chunk }));
    const groups = metadata.row_groups.filter((group) => group.num_rows > 0);
    for (const { columns, num_rows: rows } of groups)
      if (columns.length !== leaves.length || !columns.every((column) => column.meta_data!.num_values >= rows))
        throw new RangeError();
    const codecs = await codecsFor(metadata);
    const pagesOf = (group: number, chunk: number): PageReader =>
      new PageReader(input, size, groups[group].columns[chunk].meta_data!, leaves[chunk].path, codecs);
    return { metadata, leaves, groups, pagesOf };
  }),
);

function asTimes(cursor: RowCursor, perSecond: number): RowCursor {
  const textOf = (cell: Cell): Cell => (cell === null ? null : clockText(Number(cell) / perSecond));
  return { take: (rows) => cursor.take(rows).map((cells) => Array.from(cells, textOf)) };
}

/** Rows of one row group, `step` at a time, column by column. Fields that are not `wanted` are left out. */
export async function* readRows(
  input: Input,
  stamp: Stamp,
  { columns, constants, groupRows }: ParquetStorage,
  { start, end }: Pick<Segment, 'start' | 'end'>,
  wanted: (field: number) => boolean,
  step: number,
): AsyncIterable<{ start: number; end: number; columns: (ArrayLike<Cell> | undefined)[] }> {
  const file = await openParquet(input, stamp);
  let [group, first, field] = [0, start, 0];
  while (first >= groupRows[group]) first -= groupRows[group++];
  const cursors = columns.map(({ chunk, listLength, perSecond }): RowCursor => {
    const fields = Array.from({ length: listLength ?? 1 }, () => field++);
    if (!fields.some(wanted)) return { take: () => new Array<ArrayLike<Cell>>(fields.length).fill(undefined!) };
    const pages = file.pagesOf(group, chunk);
    const cursor = listLength ? listCursor(pages, listLength) : flatCursor(pages, first);
    return perSecond ? asTimes(cursor, perSecond) : cursor;
  });
  for (let from = start; from < end; from += step) {
    const rows = Math.min(step, end - from);
    const cells = await refusingDamage(input, 'Parquet', () => cursors.flatMap((cursor) => cursor.take(rows)));
    yield {
      start: from,
      end: from + rows,
      columns: [...cells, ...constants.map((cell) => new Array<Cell>(rows).fill(cell))],
    };
  }
}
