import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { planReading } from '../../src/table/infer/plan-reading';
import { checkUnchanged } from '../../src/table/io/unchanged';
import { inMemory, onDisk, read, refusalOf } from './reader';
import { CSV, flipped, HEADER, LABELS, NAMES, RECORDS, ROWS, text, VALUES } from './samples';

const workbook = (sheets) => writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
const parquet = (columns) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
      rowGroupSize: 3,
    }),
  );
const COLUMNS = Object.fromEntries(flipped(ROWS).map((cells, field) => [HEADER[field], cells]));
const JSON_LINES = RECORDS.map((record) => `${JSON.stringify(record)}\n`).join('');
const ARFF_HEADER = `% trees\n@RELATION park\n@attribute length real\n@attribute 'width' NUMERIC\n@attribute mass integer\n@attribute tree { ash, elm }\n\n@data\n`;

describe('the same table is read from', () => {
  test.each([
    ['a workbook', 'a.xlsx', () => workbook({ Data: [HEADER, ...ROWS] })],
    ['numbers stored as text', 'a.xlsx', () => workbook({ Data: [HEADER, ...ROWS.map((row) => row.map(String))] })],
    [
      'a sheet after the notes, with a title and margins',
      'a.xlsx',
      () =>
        workbook({
          Notes: [['Measured in', 2024]],
          Data: [['Trees'], [], ...[HEADER, ...ROWS].map((row) => [null, ...row])],
        }),
    ],
    ['a transposed sheet', 'a.xlsx', () => workbook({ Data: flipped([HEADER, ...ROWS]) })],
    [
      'Parquet',
      'a.parquet',
      () => parquet({ ...COLUMNS, mass: COLUMNS.mass.map(BigInt), __index_level_0__: [5, 3, 8, 1, 9, 2, 7, 4] }),
    ],
    ['JSON records', 'a.json', () => JSON.stringify(RECORDS, null, 2)],
    ['JSON records under a key', 'a.json', () => JSON.stringify({ source: 'park', data: RECORDS })],
    ['JSON columns', 'a.json', () => JSON.stringify(COLUMNS)],
    ['JSON columns and rows', 'a.json', () => JSON.stringify({ columns: HEADER, data: ROWS })],
    ['JSON Lines', 'a.jsonl', () => JSON_LINES],
    ['JSON Lines without a telling name', 'Untitled-1', () => JSON_LINES],
    ['gzipped JSON Lines', 'a.jsonl.gz', () => gzipSync(JSON_LINES)],
    ['ARFF', 'a.arff', () => `${ARFF_HEADER}${text(ROWS).replace('elm', "'elm'\n% more")}`],
    [
      'sparse ARFF',
      'a.arff',
      () =>
        ARFF_HEADER +
        ROWS.map(([a, b, c, tree]) => `{0 ${a}, 1 ${b}, 2 ${c}${tree === 'elm' ? ', 3 elm' : ''}}\n`).join(''),
    ],
  ])('%s', async (_, name, make) => {
    const content = await make();
    for (const input of [onDisk(content, name), inMemory(content, name)]) {
      const { features, values, labels } = await read(input);
      expect({ features, values, labels }).toEqual({ features: NAMES, values: VALUES, labels: LABELS });
    }
  });
});

test('a mostly empty column of a large Parquet file is left out', async () => {
  const rows = 2 ** 17;
  const columnData = Array.from({ length: 9 }, (_, field) => ({
    name: field === 8 ? 'tree' : `x${field}`,
    data: Float64Array.from({ length: rows }, (_, row) =>
      field === 8 ? row % 3 : field === 4 && row % 9 ? NaN : Math.sin(row + field),
    ),
  }));
  const { features, reading } = await read(
    onDisk(Buffer.from(parquetWriteBuffer({ columnData, codec: 'UNCOMPRESSED' })), 'a.parquet'),
  );
  expect([features.join(), reading.used]).toEqual(['x0,x1,x2,x3,x5,x6,x7', rows]);
});

test('JSON Lines give the rows of the same records in one document', async () => {
  const number = fc.integer({ min: -99_999, max: 99_999 }).map((value) => value / 100);
  const odd = fc.oneof(fc.constantFrom(null, true, '2.5', 'a"b', 'é,}', [1], { a: 1 }), number);
  const record = fc.record(
    { length: odd, width: number, tree: fc.constantFrom('ash', 'e\\lm', '字', 7, null), mass: odd },
    { requiredKeys: [] },
  );
  const property = fc.asyncProperty(
    fc.array(record, { maxLength: 4 }),
    fc.constantFrom('":', '": '),
    async (extra, colon) => {
      const records = [...RECORDS.map(({ mass, ...others }) => ({ ...others, mass })), ...extra];
      const lines = records.map((each) => JSON.stringify(each).replaceAll('":', colon)).join('\n');
      const options = { label: 'tree', features: NAMES };
      const { rows } = await read(inMemory(JSON.stringify(records), 'a.json'), options);
      expect((await read(inMemory(lines, 'a.jsonl'), options)).rows).toEqual(rows);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

test('a sheet can be chosen', async () => {
  const input = inMemory(await workbook({ First: [HEADER, ...ROWS], Second: [HEADER, ...ROWS.slice(1)] }), 'a.xlsx');
  expect((await read(input, { sheet: 'Second' })).reading).toMatchObject({
    rows: 7,
    sheet: 'Second',
    sheets: ['First', 'Second'],
  });
  expect((await refusalOf(read(input, { sheet: 'Third' }))).message).toContain('"First" and "Second"');
});

test.each([
  ['a.parquet', () => parquet({ ...COLUMNS, width: COLUMNS.width.with(4, null) }), 5],
  ['a.xlsx', () => workbook({ Data: [HEADER, ...ROWS.with(4, [6.4, 'torn', 450, 'elm'])] }), 6],
  ['a.json', () => JSON.stringify(RECORDS).replace('-0.125', 'NaN'), 5],
  ['a.json', () => JSON.stringify(RECORDS, null, 2).replace('-0.125', '"torn"'), 28],
  ['a.json', () => JSON.stringify({ data: COLUMNS }, null, 1).replace('-0.125', 'NaN'), 18],
  ['a.jsonl', () => JSON_LINES.replace('-0.125', '-0.1 25'), 5],
  ['a.arff', () => ARFF_HEADER + text(ROWS).replace('-0.125', '?'), 13],
])('a bad cell in %s costs one row, which is located', async (name, make, line) => {
  const { values, reading } = await read(onDisk(await make(), name));
  expect(values).toEqual(VALUES.toSpliced(4, 1));
  expect(reading.problems).toMatchObject([{ place: { line } }]);
});

describe('refusals name the cause', () => {
  const columns = (count) => text([0, 1, 2, 3].map((row) => [...Array(count - 1).fill(`${row}.5`), 'ab'[row % 2]]));
  const zip = (files) => zipSync({ 'xl/workbook.xml': strToU8('<workbook/>'), ...files }, { level: 1 });

  const farCell = async () => {
    const parts = unzipSync(await workbook({ Data: [[1]] }));
    const sheet = strFromU8(parts['xl/worksheets/sheet1.xml'])
      .replace('r="A1"', 'r="XFD1048576"')
      .replace('r="1"', 'r="1048576"');
    return zipSync({ ...parts, 'xl/worksheets/sheet1.xml': strToU8(sheet) });
  };

  test.each([
    ['is empty', () => ''],
    ['is empty', () => '\ufeff \n\n'],
    ['no rows of data', () => text([HEADER])],
    ['a header but no rows', () => 'Species,Delta 15 N,Delta 13 C\n'],
    ['no numeric column', () => 'site,tree\np,ash\nq,elm\np,elm\n'],
    ['no numeric column', () => 'Dear reader\nthis is a letter\n'],
    ['looks like a class', () => text([NAMES, ...VALUES])],
    ['binary file', () => Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * 131) % 256))],
    ['UTF-16', () => Buffer.from(CSV, 'utf16le')],
    ['cannot be read as a workbook', () => Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    ['gzip', () => gzipSync(CSV).subarray(0, 60)],
    ['not valid JSON', () => JSON.stringify(RECORDS).slice(0, -9)],
    ['Parquet', () => parquet(COLUMNS).subarray(0, 200)],
    ['would unpack', () => zip({ 'xl/worksheets/sheet1.xml': new Uint8Array(2 ** 27 + 1) })],
    ['times its size', () => Buffer.concat(Array(40).fill(gzipSync('1,a\n2,b\n'.repeat(2 ** 19))))],
    ['column XFD', () => farCell()],
    ['limit is 100,000', () => columns(100_001)],
    ['too long', () => '1,'.repeat(9_000_000)],
  ])('%s', async (cause, make) => {
    expect((await refusalOf(read(onDisk(await make())))).message).toContain(cause);
  });

  test('100,000 columns are read', async () => {
    expect((await planReading([onDisk(columns(100_000))], {})).features).toHaveLength(99_999);
  });

  test('a missing file, and a folder', async () => {
    const folder = path.dirname(onDisk(CSV).path);
    expect((await refusalOf(read({ name: 'gone.csv', path: path.join(folder, 'gone.csv') }))).message).toContain(
      'does not exist',
    );
    expect((await refusalOf(read({ name: 'data', path: folder }))).message).toContain('folder');
  });

  test('a file that changes or vanishes after it is previewed', async () => {
    const input = onDisk(CSV);
    const plan = await planReading([input], {});
    await checkUnchanged(plan);
    writeFileSync(input.path, `${CSV}1,2,3,ash\n`);
    expect((await refusalOf(checkUnchanged(plan))).message).toContain('changed');
    rmSync(input.path);
    expect((await refusalOf(checkUnchanged(plan))).message).toContain('deleted');
  });
});

test('a Parquet schema that names more columns than it has is refused', async () => {
  const bytes = parquet(COLUMNS);
  // After the root's name comes its number of children, doubled.
  bytes[bytes.lastIndexOf('root') + 5] += 2;
  expect((await refusalOf(read(onDisk(bytes)))).message).toContain('cannot be read as Parquet');
});
