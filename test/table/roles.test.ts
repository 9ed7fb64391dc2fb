import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sortClasses } from '../../src/table/values/natural-order';
import { inMemory, onDisk, read, refusalOf } from './reader';
import { CSV, manyRows, text } from './samples';

const table = (header, rowOf, rows = 30) => text([header, ...manyRows(rows, rowOf)]);
const withLabels = (labels) => table(['size', 'class'], (row, value) => [value(), labels[row]], labels.length);
const repeated = (labels, times = 3) => labels.flatMap((label) => Array(times).fill(label));
const messages = ({ notices }) => notices.map(({ message }) => message).join('\n');

describe('the class column', () => {
  test.each([
    [
      'a header that says so',
      ['site', 'Species', 'size'],
      (row, value) => ['ab'[row % 2], row % 3, value()],
      'Species',
    ],
    ['the only text column', ['a', 'tree', 'b'], (row, value) => [value(), 'ab'[row % 2], value(1)], 'tree'],
    ['the last column', ['a', 'b', 'c'], (row, value) => [row % 2, value(), row % 3], 'c'],
    ['the first column', ['a', 'b', 'c'], (row, value) => [row % 2, value(), value(1)], 'a'],
    ['not a coordinate', ['x', 'y', 'colour'], (row, value) => [value(), row % 4, 'ab'[row % 2]], 'colour'],
    [
      'not a year',
      ['tree', 'site', 'a', 'year'],
      (row, value) => ['ab'[row % 2], 'cde'[row % 3], value(), 2007 + (row % 3)],
      'tree',
    ],
  ])('is %s', async (_, header, rowOf, label) => {
    expect((await read(table(header, rowOf))).plan.label).toBe(label);
  });

  test.each([0, 1])('is not a running number where the classes take turns (column %i)', async (field) => {
    const rows = manyRows(400, (row, value) => [value()].toSpliced(field, 0, row % 12));
    expect((await read(text(rows))).reading.classNames).toHaveLength(12);
  });

  test('two alike are a question', async () => {
    const content = table(['a', 'site', 'soil', 'b'], (row, value) => [
      value(),
      'ab'[row % 2],
      'cde'[row % 3],
      value(1),
    ]);
    const { question, remedies, setup } = await refusalOf(read(content));
    expect(question).toBeDefined();
    expect(remedies.map(({ options }) => options.label)).toEqual(['site', 'soil']);
    expect(setup.columns).toHaveLength(4);
  });

  test('an identifier is refused as one', async () => {
    const content = table(['tag', 'size', 'tree'], (row, value) => [`T${row}`, value(), 'ab'[row % 2]]);
    expect((await refusalOf(read(content, { label: 'tag' }))).message).toContain('looks like an identifier');
  });

  test('is given by name or number, and an unknown name lists the columns', async () => {
    expect((await read(CSV, { label: '4' })).plan.label).toBe('tree');
    expect((await refusalOf(read(CSV, { label: 'trees' }))).message).toMatch(/"trees".*"length"/);
  });

  test.each([
    ['plain', (content) => content],
    ['gzipped', gzipSync],
  ])('is found in a large %s file that is sorted by it', async (_, pack) => {
    const content = table(['a', 'b', 'c'], (row, value) => [value(), value(1), Math.floor(row / 20_000)], 60_000);
    expect((await read(onDisk(pack(content)))).reading.classNames).toEqual(['0', '1', '2']);
  });

  test('is believed by its header where the sample misses a rare class', async () => {
    const content = table(
      ['sex', 'size', 'target'],
      (row, value) => ['fm'[row % 2], value(), Number(row === 20_011)],
      40_000,
    );
    expect((await read(onDisk(content))).reading.classNames).toEqual(['0', '1']);
  });

  test('is found among hundreds of classes and columns', async () => {
    const names = Array.from({ length: 100 }, (_, field) => `x${field}`);
    const content = table(
      [...names, 'who'],
      (row, value) => [...names.map((_, field) => value(field)), `p${(row * 7) % 500}`],
      2000,
    );
    expect((await read(onDisk(content))).reading.classNames).toHaveLength(500);
  });
});

describe('classes', () => {
  test.each([
    [['01', '1', '002'], ['01', '1', '002'], 0],
    [['male', 'female', 'male', 'female', 'NA'], ['female', 'male'], 3],
    [['YES', 'NO', 'YES', 'NO', 'NA'], ['NO', 'YES'], 3],
    [['None', 'mild', '', '?'], ['mild', 'None'], 6],
    [['+', '-'], ['+', '-'], 0],
    [['setosa', ' setosa ', '" setosa"', 'caf\u00e9', 'cafe\u0301'], ['café', 'setosa'], 0],
    [['type A', 'type\u00a0A', 'type B'], ['type A', 'type B'], 0],
    [['AA', 'Aa', 'aa'], ['AA', 'Aa', 'aa'], 0],
  ])('%j are %j', async (labels, classNames, unlabelled) => {
    const { reading, notices } = await read(withLabels(repeated(labels)));
    expect(reading).toMatchObject({ classNames, unlabelled, dropped: [] });
    expect(notices).toEqual([]);
  });

  test('a spelling that may be another class gets a notice that offers the merge', async () => {
    const content = withLabels([...repeated(['type a', 'type b'], 49), 'type_a']);
    const [{ message, remedies }] = (await read(content)).notices;
    expect(message).toMatch(/"type a".*"type_a"/);
    expect((await read(content, remedies[0].options)).reading.classNames).toEqual(['type a', 'type b']);
  });

  test('every row is accounted for when some are marked unknown and some left out', async () => {
    const { reading } = await read(withLabels(repeated(['a', 'b', 'c', 'd'])), { unknown: ['d'], classes: ['a', 'b'] });
    expect(reading).toMatchObject({
      rows: 12,
      used: 6,
      unlabelled: 3,
      dropped: [{ count: 3 }],
      classNames: ['a', 'b', 'c'],
    });
  });

  test('a row of totals is not a class', async () => {
    expect((await read(`${CSV}47.15,12.1,36850,Total\n`)).reading).toMatchObject({
      classNames: ['ash', 'elm'],
      used: 8,
      rows: 9,
    });
  });

  test.each([
    ['windows-1252', ['e8', 'e9'], ['è', 'é']],
    ['euc-kr', ['b0a1', '8c63'], ['가', '똠']],
  ])('%s is never merged, and the notice offers the encoding', async (encoding, codes, names) => {
    const labels = codes.map((code) => Buffer.from(code, 'hex').toString('latin1'));
    const input = inMemory(Buffer.from(withLabels(repeated(labels)), 'latin1'));
    const garbled = await read(input);
    expect(garbled.reading.classNames).toHaveLength(2);
    expect(messages(garbled)).toContain('encoding');
    expect(garbled.notices[0].remedies.map(({ options }) => options)).toContainEqual({ encoding });
    expect(await read(input, { encoding })).toMatchObject({
      labels: repeated(names),
      values: garbled.values,
      notices: [],
    });
  });

  test("a document's own encoding overrides the option", async () => {
    const input = { ...inMemory(withLabels(repeated(['è', 'é']))), encoding: 'utf-8' };
    expect((await read(input, { encoding: 'windows-1252' })).labels).toEqual(repeated(['è', 'é']));
  });

  test('sort by value, or naturally', () => {
    expect(sortClasses(['10', '-1', '2', '1.5'])).toEqual(['-1', '1.5', '2', '10']);
    expect(sortClasses(['g10', 'Zebra', 'G2', 'émeu', 'fox', 'a', 'A'])).toEqual([
      'A',
      'a',
      'émeu',
      'fox',
      'G2',
      'g10',
      'Zebra',
    ]);
  });
});

describe('other columns', () => {
  const leading = (name, cellOf) =>
    read(table([name, 'size', 'class'], (row, value) => [cellOf(row), value(), 'ab'[row % 2]]));

  test.each([
    ['PatientID', (row) => (row * 37) % 11],
    ['k', (row) => row + 1],
    ['k', (row) => 840_000 + ((row * 7919) % 10_007)],
    ['tag', (row) => `T-${row * 3}`],
    ['ticket', (row) => (row % 3 ? (row * 37) % 101 : `PC ${row}`)],
    ['when', (row) => `2024-01-${(row % 9) + 10}`],
    ['remark', (row) => `this tree was seen on walk ${row}`],
  ])('"%s" is left out and named', async (name, cellOf) => {
    const outcome = await leading(name, cellOf);
    expect(outcome.features).toEqual(['size']);
    expect(messages(outcome)).toContain(`"${name}"`);
  });

  test.each([
    ['k', (row) => 3000 + ((row * 379) % 1009)],
    ['income', (row) => 40_000 + ((row * 7919) % 10_007)],
    ['Number', (row) => 2 + ((row * 7) % 5)],
  ])('"%s" in whole numbers is a measurement', async (name, cellOf) => {
    expect((await leading(name, cellOf)).features).toEqual([name, 'size']);
  });

  test('an identifier names the rows', async () => {
    expect((await leading('tag', (row) => `"T""${row}"`)).rows[2].name).toBe('T"2');
  });

  test('text is dummy-coded on request, with levels that a sample misses', async () => {
    const soilOf = (row) => (row === 31_111 ? 'peat' : ['sand', 'clay'][row % 2]);
    const content = table(['soil', 'size', 'class'], (row, value) => [soilOf(row), value(), 'abc'[row % 3]], 40_000);
    const { features, values } = await read(onDisk(gzipSync(content)), { include: ['soil'] });
    expect(features).toEqual(['soil=peat', 'soil=sand', 'size']);
    expect(values.slice(31_109, 31_112).map((row) => row.slice(0, 2))).toEqual([
      [0, 0],
      [0, 1],
      [1, 0],
    ]);
  });

  test('a group column is carried along, and is no feature', async () => {
    const content = table(['oil', 'size', 'class'], (row, value) => [row >> 1, value(), 'ab'[row % 2]]);
    const { features, rows } = await read(content, { group: 'oil' });
    expect([features, rows[5].group]).toEqual([['size'], '2']);
  });
});

describe('missing values and bad cells', () => {
  test('3.5, ?, 12, #DIV/0! and inf stay a numeric column, with three rows located', async () => {
    const { values, reading } = await read('a,b,class\n3.5,1,x\n?,2.5,x\n12,3,y\n#DIV/0!,7,y\ninf,5,x\n');
    expect(values).toEqual([
      [3.5, 1],
      [12, 3],
    ]);
    expect(reading.problems.map(({ place }) => [place.line, place.column, place.characters])).toEqual([
      [3, 'a', [0, 1]],
      [5, 'a', [0, 7]],
      [6, 'a', [0, 3]],
    ]);
  });

  test('a missing value in an unused column drops nothing, and a mostly empty column is left out', async () => {
    const outcome = await read(
      table(['site', 'rare', 'size', 'class'], (row, value) => [
        row % 5 ? 'p' : '',
        row % 4 ? '' : value(),
        value(1),
        'ab'[row % 2],
      ]),
    );
    expect(outcome).toMatchObject({ features: ['size'], reading: { used: 30 } });
    expect(messages(outcome)).toContain('"rare" was left out (mostly empty)');
  });

  test('the whole file overturns what its head suggests', async () => {
    const content = table(
      ['early', 'late', 'size', 'class'],
      (row, value) => [row < 15_000 ? value() : '', row < 15_000 ? '' : value(), value(1), 'ab'[row % 2]],
      50_000,
    );
    expect(await read(onDisk(gzipSync(content)))).toMatchObject({
      features: ['late', 'size'],
      reading: { used: 35_000 },
    });
  });

  test('a stray word deep in a file is located, however many missing values come first', async () => {
    const cellOf = (row, value) => (row === 90_000 ? 'approx 3' : row % 100 === 0 ? '' : value());
    const { reading } = await read(
      onDisk(table(['class', 'size'], (row, value) => ['ab'[row % 2], cellOf(row, value)], 100_000)),
    );
    expect(reading).toMatchObject({ rows: 100_000, used: 99_000, problemCount: 1000 });
    expect(reading.problems).toHaveLength(200);
    expect(reading.problems.at(-1).place).toMatchObject({ line: 90_002, field: 2, characters: [2, 10] });
  });

  test.each([
    ['a field too many', '7,3.2,1,4700,elm', '5 fields'],
    ['a field too few', '7,4700,elm', '3 fields'],
    ['an unclosed quote', '7,3.2,4700,"elm', 'never closed'],
    ['an unclosed quote before others', '"7,3.2,4700,"elm"', 'never closed'],
  ])('%s costs one row, which is located', async (_, line, cause) => {
    const { reading } = await read(CSV.replace('7,3.2,4700,elm', line));
    expect(reading).toMatchObject({ rows: 8, used: 7, classNames: ['ash', 'elm'] });
    expect(reading.problems).toMatchObject([{ message: expect.stringContaining(cause), place: { line: 5 } }]);
  });

  test('rows between two stray quotes are not swallowed in silence', async () => {
    const outcome = await read(CSV.replace('1250,ash', '1250,"ash').replace('4700,elm', '4700,elm"'));
    expect(messages(outcome)).toMatch(/line 3.*quote/);
  });
});
