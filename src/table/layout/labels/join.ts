import { type Notice, Refusal } from '../../../contract/notice';
import { counted, listed } from '../../../contract/phrases';
import type { ReadingOptions } from '../../../contract/reading-options';
import type { FilePreview } from '../../formats/preview';
import { classRank } from '../../infer/header-words';
import { type Cell, cleanText } from '../../values/cells';
import { NameIndex } from '../../values/names';
import { isWord } from '../../values/numbers';
import { CLASS_COLUMN, profileOf } from '../clues';
import { load, type LoadedPreview, withColumns, withNotices } from '../loaded';
import { transposePreview } from '../transpose';
import { findKey, type Key, KeyIndex, namesColumns, namesSamples } from './keys';

/** A file, a sheet or a variable that says which class each sample has. */
export interface Labels {
  table: LoadedPreview;
  /** As a message names it. */
  title: string;
}

/** Columns about the samples, with a cell for each row of a table. */
interface Annotations {
  names: string[];
  columns: ArrayLike<Cell>[];
}

function annotate(
  table: LoadedPreview,
  { names, columns }: Annotations,
  title: string,
  sampleScale: number,
): LoadedPreview {
  const joined = withColumns(table, [...table.storage.columns, ...columns], names, sampleScale);
  const added = joined.names.slice(table.names.length);
  return {
    ...joined,
    header: joined.header ?? (added.length > 1 ? joined.names : null),
    layout: [...table.layout, `classes from ${title}`],
    details: { ...joined.details, labelsFrom: title },
    classColumns: added,
    annotations: [...(table.annotations ?? []), ...(table.classColumns ?? []), ...added],
  };
}

function annotationsOf({ header, names, storage }: LoadedPreview, keyField = -1): Annotations {
  const fields = [...names.keys()].filter((field) => field !== keyField);
  return {
    names: fields.map((field) => header?.[field] || (fields.length === 1 ? CLASS_COLUMN : `label ${field + 1}`)),
    columns: fields.map((field) => storage.columns[field]),
  };
}

/** A list of labels cannot show whether its first line is a header, but the number of rows does. */
function fittedList(sheet: LoadedPreview, rows: number): Annotations {
  const { header, names, storage } = sheet;
  if (names.length > 1) return annotationsOf(sheet);
  const cells = [...(header ?? []), ...Array.from(storage.columns[0])];
  const first = cleanText(cells[0]);
  const isRepeated = cells.some((cell, row) => row > 0 && cleanText(cell) === first);
  // pandas heads a nameless column with 0, which may be a label too.
  const isHeaded =
    cells.length === rows
      ? header !== null && !isRepeated && classRank(first) > 0
      : !isRepeated || (first === '0' && cells.length === rows + 1);
  const name = isHeaded && isWord(first) ? first : CLASS_COLUMN;
  return { names: [name], columns: [isHeaded ? cells.slice(1) : cells] };
}

async function joinByPosition(
  data: FilePreview,
  { table: sheet, title }: Labels,
  options: ReadingOptions,
  sampleScale: number,
): Promise<FilePreview> {
  const fits = (rows: number): boolean => fittedList(sheet, rows).columns[0].length === rows;
  let table = await load(data);
  const mayTurn = data.grid && options.transpose === undefined && !fits(table.storage.lines.length);
  if (mayTurn && (fits(data.names.length) || fits(data.names.length - 1))) {
    const turned = await load(await transposePreview(data, options.header, sampleScale));
    if (fits(turned.storage.lines.length)) table = turned;
  }
  const rows = table.storage.lines.length;
  const annotations = fittedList(sheet, rows);
  if (!fits(rows)) {
    throw new Refusal(
      `${title} has ${counted(annotations.columns[0].length, 'label')}, but ${data.input.name} has ${counted(rows, 'row')}. ` +
        'Give one label for each row, with ? for an unknown, or give both a column that names the samples.',
      { place: { file: sheet.source } },
    );
  }
  const joined = annotate(table, annotations, title, sampleScale);
  if (sheet.names.length === 1) return joined;
  const message = `${title} and ${data.input.name} share no column that names the samples, so their rows were matched in order.`;
  return withNotices(joined, { level: 'info', assumed: true, message });
}

function repeatedIn(keys: string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(keys.filter((key) => key !== '' && (seen.has(key) || !seen.add(key))))];
}

async function joinByKey(
  data: FilePreview[],
  { table: sheet, title }: Labels,
  key: Key,
  sampleScale: number,
): Promise<FilePreview[]> {
  const index = new KeyIndex(sheet.storage.columns[key.sheetField]);
  const { names, columns } = annotationsOf(sheet, key.sheetField);
  const differs = (name: string, row: number): boolean =>
    name !== '' &&
    index.find(name) !== row &&
    columns.some((cells) => cleanText(cells[row]) !== cleanText(cells[index.find(name)]));
  const conflict = index.keys.findIndex(differs);
  if (conflict >= 0) {
    throw new Refusal(
      `${title} lists ${listed([...new Set(index.keys.filter(differs))])} more than once, with different values. Keep one row for each sample.`,
      { place: { file: sheet.source, line: sheet.storage.lines[conflict] } },
    );
  }

  const joined: FilePreview[] = [];
  const keys: string[][] = [];
  for (const preview of data) {
    const table = await load(preview);
    const field = table.header ? new NameIndex(table.names).resolve(data[0].names[key.field]) : key.field;
    const own = Array.from(table.storage.columns[field], cleanText);
    const rows = own.map((name) => index.find(name));
    const matched = columns.map((cells) => rows.map((row) => cells[row] ?? null));
    joined.push({ ...annotate(table, { names, columns: matched }, title, sampleScale), rowNames: table.names[field] });
    keys.push(own);
  }
  const all = keys.flat();
  const found = new Set(all.map((name) => index.find(name)));
  const notice = (level: Notice['level'], samples: string[], words: (count: string) => string): Notice[] =>
    samples.length === 0
      ? []
      : [{ level, message: `${words(counted(samples.length, 'sample'))}: ${listed(samples)}.` }];
  joined[0] = withNotices(
    joined[0],
    ...notice(
      'warning',
      [...new Set(all)].filter((name) => index.find(name) < 0),
      (count) => `${title} gives no class for ${count}, classified instead of fitted`,
    ),
    ...notice(
      'warning',
      [...new Set(index.keys)].filter((name) => name !== '' && !found.has(index.find(name))),
      (count) => `${title} lists ${count} that the data lack`,
    ),
    ...notice(
      'info',
      repeatedIn(index.keys),
      (count) => `${title} lists ${count} more than once, with the same values`,
    ),
    ...notice('info', repeatedIn(all), (count) => `The data have several rows for ${count}`),
  );
  return joined;
}

/** The tables and the labels, turned so that they share a key; null if they share none. */
export async function alignByKey(
  data: FilePreview[],
  labels: Labels,
  options: ReadingOptions,
  sampleScale: number,
): Promise<{ data: FilePreview[]; labels: Labels; key: Key } | null> {
  const sheets = [async () => labels.table];
  if (labels.table.grid && labels.table.storage.lines.length < labels.table.names.length)
    sheets.push(async () => load(await transposePreview(labels.table, true, sampleScale)));
  for (const sheetOf of sheets) {
    const table = await sheetOf();
    if (table.names.length === 1) break;
    let [turned, key] = [data, findKey(asOne(data), table)];
    const isKeyText = key !== null && profileOf(data[0], key.field).kind === 'text';
    if (!isKeyText && options.transpose === undefined && namesColumns(data[0], table)) {
      const header = data[0].header ? options.header : undefined;
      turned = await Promise.all(data.map((each) => transposePreview(each, header, sampleScale)));
      key = findKey(asOne(turned), table);
    }
    if (key) return { data: turned, labels: { ...labels, table }, key };
  }
  return null;
}

/** Files of one sample each show their key only together. */
function asOne(data: FilePreview[]): FilePreview {
  return { ...data[0], sample: data.flatMap(({ sample, names }) => (names === data[0].names ? sample : [])) };
}

/** Adds the labels' columns to the tables: by a key that they share, or else row by row. */
export async function joinLabels(
  data: FilePreview[],
  labels: Labels,
  options: ReadingOptions,
  sampleScale: number,
): Promise<FilePreview[]> {
  const aligned = await alignByKey(data, labels, options, sampleScale);
  if (aligned) return joinByKey(aligned.data, aligned.labels, aligned.key, sampleScale);
  if (data.length === 1 && (labels.table.names.length === 1 || !namesSamples(data[0]) || !namesSamples(labels.table)))
    return [await joinByPosition(data[0], labels, options, sampleScale)];
  throw new Refusal(
    `${labels.title} names none of the samples in ${data[0].input.name}. Give both a column with the same sample names.`,
    { place: { file: labels.table.source } },
  );
}
