import type { FileMetaData, SchemaElement } from 'hyparquet';
import { LIMITS } from '../../../contract/limits';
import { Refusal } from '../../../contract/notice';
import { grouped } from '../../../contract/phrases';
import type { Input } from '../../../contract/reading';
import type { ReadingOptions } from '../../../contract/reading-options';
import { isTelling } from '../../infer/header-words';
import { isInner } from '../../infer/profile';
import { cleanText, type Cell } from '../../values/cells';
import { NameIndex, uniqueNames } from '../../values/names';
import type { BinaryFile } from '../format';
import { recordOnLine } from '../json/record';
import { refusingDamage } from '../limits';
import type { TablePreview } from '../preview';
import { isMissingList, joinCells, listsIn } from './cursors';
import type { PageReader } from './pages';
import { openParquet, readRows, type ParquetFile } from './row-groups';
import type { ParquetColumn, ParquetStorage } from './storage';

const SAMPLE_CELLS = 2 ** 16;
const LEAST_SAMPLE_ROWS = 16;
const LARGE_CELLS = 2 ** 20;
const JUDGED_LISTS = 100;
const PER_SECOND: Record<string, number> = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9, s: 1, ms: 1e3, us: 1e6, ns: 1e9 };

/** What pandas says of a column, where the Parquet type does not. */
interface PandasColumn {
  field_name?: string;
  pandas_type?: string;
  numpy_type?: string;
}

function pandasColumns({ key_value_metadata: pairs }: FileMetaData): Map<string | undefined, PandasColumn> {
  const { columns } = (recordOnLine(pairs?.find(({ key }) => key === 'pandas')?.value ?? '') ?? {}) as {
    columns?: PandasColumn[];
  };
  return new Map(Array.isArray(columns) ? columns.map((column) => [column.field_name, column]) : []);
}

function timeUnit({ logical_type: logical, converted_type: converted }: SchemaElement, pandas?: PandasColumn): string {
  if (logical?.type === 'TIME') return logical.unit;
  return (/^TIME_(\w+)/.exec(converted ?? '') ?? /^timedelta64\[(\w+)/.exec(pandas?.numpy_type ?? ''))?.[1] ?? '';
}

/** The length that nearly all of a column's first lists have, if they hold numbers; otherwise 0. */
function commonLength(pages: PageReader): number {
  const lengths: number[] = [];
  for (const list of listsIn(pages)) {
    if (list[0] !== null && !['number', 'bigint'].includes(typeof list[0])) return 0;
    if (!isMissingList(list) && lengths.push(list.length) === JUDGED_LISTS) break;
  }
  const usual = lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 0;
  return lengths.filter((length) => length === usual).length >= 0.9 * lengths.length ? usual : 0;
}

/** The table's columns: flat ones, and lists of one length. */
function describeColumns(
  input: Input,
  file: ParquetFile,
): { columns: ParquetColumn[]; header: string[]; nominal: string[]; floats: Set<string>; skipped: Set<string> } {
  const pandas = pandasColumns(file.metadata);
  const [columns, header, nominal]: [ParquetColumn[], string[], string[]] = [[], [], []];
  const [floats, skipped] = [new Set<string>(), new Set<string>()];
  for (const { path, chunk } of file.leaves) {
    const [top, { element }] = [path[1].element, path.at(-1)!];
    const name = cleanText(top.name);
    if (/^__index_level_\d+__$/.test(name) && element.type !== 'BYTE_ARRAY') continue;
    const repeats = path.filter((node, depth) => depth > 0 && node.element.repetition_type === 'REPEATED').length;
    if (path.length === 2 && repeats === 0) {
      columns.push({ chunk, perSecond: PER_SECOND[timeUnit(element, pandas.get(top.name))] });
      header.push(name.replace(/^__index_level_\d+__$/, ''));
      if (pandas.get(top.name)?.pandas_type === 'categorical') nominal.push(name);
      else if (element.type === 'DOUBLE' || element.type === 'FLOAT') floats.add(name);
      continue;
    }
    const isList = repeats === 1 && path.slice(1).every(({ children }) => children.length <= 1);
    const listLength = isList && file.groups.length > 0 ? commonLength(file.pagesOf(0, chunk)) : 0;
    if (header.length + listLength > LIMITS.columns)
      throw new Refusal(
        `${input.name} has over ${grouped(LIMITS.columns)} columns, the limit, with the lists in "${name}".`,
      );
    if (listLength === 0) skipped.add(name);
    else columns.push({ chunk, listLength });
    for (let index = 0; index < listLength; index++) header.push(`${name}[${index}]`);
  }
  return { columns, header, nominal, floats, skipped };
}

/** The first `rows` rows, column by column. */
async function readHead(
  { input, stamp }: BinaryFile,
  storage: ParquetStorage,
  rows: number,
  wanted: (field: number) => boolean,
): Promise<(ArrayLike<Cell> | undefined)[]> {
  const parts: (ArrayLike<Cell> | undefined)[][] = [];
  for (let [group, start] = [0, 0]; start < rows; start += storage.groupRows[group++]) {
    const end = Math.min(rows, start + storage.groupRows[group]);
    for await (const { columns } of readRows(input, stamp, storage, { start, end }, wanted, rows)) parts.push(columns);
  }
  return (parts[0] ?? []).map((cells, field) => cells && joinCells(parts.map((part) => part[field]!)));
}

export async function previewParquet(
  binary: BinaryFile,
  options: ReadingOptions,
  sampleScale: number,
): Promise<TablePreview<ParquetStorage>> {
  const { input, stamp } = binary;
  const file = await openParquet(input, stamp);
  const {
    columns,
    header,
    nominal,
    skipped,
    floats: allFloats,
  } = await refusingDamage(input, 'Parquet', () => describeColumns(input, file));
  const names = uniqueNames(header, header.length);
  const storage: ParquetStorage = {
    inMemory: false,
    columns,
    constants: [],
    groupRows: file.groups.map((group) => Number(group.num_rows)),
  };
  const total = storage.groupRows.reduce((sum, rows) => sum + rows, 0);

  // Even a few rows cost a page of each column, so a large file's inner floats are taken at the schema's word.
  const label = options.label === undefined ? -1 : new NameIndex(names).find(options.label);
  const isPlainFloat = (name: string, field: number): boolean =>
    allFloats.has(name) &&
    isInner(field, names.length) &&
    !isTelling(name) &&
    field !== label &&
    String(field + 1) !== options.label;
  const floats = new Set(total * names.length > LARGE_CELLS ? names.filter(isPlainFloat) : []);
  const rows = Math.min(total, Math.ceil(sampleScale * Math.max(LEAST_SAMPLE_ROWS, SAMPLE_CELLS / names.length)));
  const head = await readHead(binary, storage, rows, (field) => !floats.has(names[field]));
  return {
    ...{ input, format: 'parquet', names, header, floats, nominal, storage },
    annotations: nominal,
    layout: [...skipped].map((name) => `nested column "${name}" skipped`),
    sample: Array.from({ length: rows }, (_, row) => head.map((cells) => cells?.[row])),
    adjacent: rows,
    coverage: rows === total && floats.size === 0 ? 'all' : 'head',
    estimatedRows: total,
    load: async () => ({
      inMemory: true,
      columns: (await readHead(binary, storage, total, () => true)) as ArrayLike<Cell>[],
      lines: Array.from({ length: total }, (_, row) => row + 1),
    }),
  };
}
