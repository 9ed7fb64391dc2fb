import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetScan, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import { readBytes, type Stamp } from '../bytes';
import { type Cell, cleanText } from '../cells';
import { uniqueNames } from '../names';
import type { Glimpse } from '../source';

const SAMPLE_CELLS = 2 ** 16;
const LEAST_SAMPLE_ROWS = 16;

/** Every row group needs the footer, which is long in a wide file. */
let latest: { key: string; metadata: FileMetaData } | undefined;

async function withFile<T>(
  input: Input,
  stamp: Stamp,
  action: (file: AsyncBuffer, metadata: FileMetaData) => Promise<T>,
): Promise<T> {
  const file: AsyncBuffer = {
    byteLength: stamp.size,
    slice: (start, end = stamp.size) => readBytes(input, start, Math.min(end, stamp.size) - start).buffer,
  };
  try {
    if ('bytes' in input) return await action(file, await parquetMetadataAsync(file));
    const key = JSON.stringify([input.path, stamp]);
    if (latest?.key !== key) latest = { key, metadata: await parquetMetadataAsync(file) };
    return await action(file, latest.metadata);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${input.name} cannot be read as Parquet (${(error as Error).message}).`);
  }
}

/** Some rows of one row group, column by column. A null name is passed over. */
export function readRowGroup(
  input: Input,
  stamp: Stamp,
  names: (string | null)[],
  rows: { start: number; end: number },
): Promise<(ArrayLike<Cell> | undefined)[]> {
  return withFile(input, stamp, async (file, metadata) => {
    const range = { rowStart: rows.start, rowEnd: rows.end };
    const scan = await parquetScan({
      file,
      metadata,
      compressors,
      columns: names.filter((name) => name !== null),
      ...range,
    });
    const columns: (ArrayLike<Cell> | undefined)[] = [];
    for (const column of names) columns.push(column === null ? undefined : await scan.readColumn({ column, ...range }));
    return columns;
  });
}

export async function glimpseParquet(input: Input, stamp: Stamp, effort: number): Promise<Glimpse> {
  const metadata = await withFile(input, stamp, async (_, footer) => footer);
  const all = parquetSchema(metadata).children.filter(({ element }) => !/^__index_level_\d+__$/.test(element.name));
  const columns = all.filter(({ children }) => children.length === 0).map(({ element }) => element.name);
  const groupRows = metadata.row_groups.map((group) => Number(group.num_rows)).filter((rows) => rows > 0);
  const total = groupRows.reduce((sum, rows) => sum + rows, 0);

  const sample: Cell[][] = [];
  const wanted = Math.min(total, Math.ceil(effort * Math.max(LEAST_SAMPLE_ROWS, SAMPLE_CELLS / columns.length)));
  for (let group = 0; sample.length < wanted; group++) {
    const rows = Math.min(groupRows[group], wanted - sample.length);
    const cells = await readRowGroup(input, stamp, columns, { start: sample.length, end: sample.length + rows });
    for (let row = 0; row < rows; row++) sample.push(cells.map((column) => column![row]));
  }
  const header = columns.map(cleanText);
  const nested = all
    .filter(({ children }) => children.length > 0)
    .map(({ element }) => `nested column "${element.name}" skipped`);
  return {
    input,
    format: 'parquet',
    layout: nested,
    names: uniqueNames(header, header.length),
    header,
    sample,
    adjacent: sample.length,
    reach: wanted === total ? 'all' : 'head',
    estimatedRows: total,
    source: { kind: 'parquet', columns, groupRows },
  };
}
