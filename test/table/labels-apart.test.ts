import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { planMatching } from '../../src/table/infer/matching';
import { readPlan } from './read-plan';
import { inMemory, read, refusalOf } from './reader';
import { CSV, flipped, HEADER, LABELS, NAMES, ROWS, text, VALUES } from './samples';

const IDS = ['P7', 'P3', 'P9', 'P1', 'P8', 'P2', 'P5', 'P4'];
const KEYED = [['sample', ...NAMES], ...VALUES.map((row, at) => [IDS[at], ...row])];
const SHEET = [['id', 'condition', 'age'], ...IDS.map((id, at) => [id, LABELS[at], 30 + 1.5 * at]).sort()];
const COLUMN = LABELS.map((label) => [label]);
const ofClass = (name) => VALUES.filter((_, row) => LABELS[row] === name);
const BY_CLASS = { values: [...ofClass('ash'), ...ofClass('elm')], labels: LABELS.toSorted() };

const files = (contents) =>
  Object.entries(contents).map(([name, rows]) => inMemory(Array.isArray(rows) ? text(rows) : rows, name));
const messages = ({ notices }) => notices.map(({ message }) => message).join('\n');

function workbook(sheets, bookType = 'xlsx', change = () => {}) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  change(book);
  return inMemory(write(book, { type: 'buffer', bookType }), `a.${bookType}`);
}

describe('labels in a second file', () => {
  test.each([
    ['by position', { X: VALUES.with(2, [1, 2]), y: COLUMN }, 3],
    ['by a key', { X: KEYED.with(3, [...KEYED[3], 7]), y: SHEET }, 4],
  ])('joined %s, a ragged line is dropped and the others keep their classes', async (_, contents, line) => {
    const { values, labels, reading } = await read(files(contents));
    expect([values, labels]).toEqual([VALUES.toSpliced(2, 1), LABELS.toSpliced(2, 1)]);
    expect(reading).toMatchObject({ dropped: [{ cause: 'field count', count: 1 }], problems: [{ place: { line } }] });
  });

  test('a JSON list of bare values is a list of labels', async () => {
    expect((await read(files({ X: VALUES, 'y.json': JSON.stringify(LABELS, null, 1) }))).labels).toEqual(LABELS);
  });

  test('a ragged line of a sample sheet is refused', async () => {
    const { message } = await refusalOf(read(files({ X: KEYED, y: SHEET.with(4, [...SHEET[4], 7]) }), { labels: 'y' }));
    expect(message).toContain('y, line 5 has 4 fields in place of 3');
  });

  test.each([
    ['a list', { X: VALUES, y: COLUMN }],
    ['a list that is selected first', { y: COLUMN, X: VALUES }],
    ['a list with a header', { X: [NAMES, ...VALUES], y: [['tree'], ...COLUMN] }],
    [
      'a column for each class',
      { X: VALUES, y: [['elm', 'ash'], ...LABELS.map((label) => (label === 'elm' ? [1, 0] : [0, 1]))] },
    ],
    ['a list on one line', { X: VALUES, y: [LABELS] }],
    ['a list, with variables in rows', { X: flipped(VALUES), y: COLUMN }],
    [
      'a list beside row numbers',
      { X: [NAMES, ...VALUES], y: [['', 'tree'], ...LABELS.map((label, at) => [at, label])] },
    ],
    ['a sample sheet in another order', { X: KEYED, y: SHEET }],
    ['a sample sheet that is selected first', { y: SHEET, X: KEYED }],
    ['a sample sheet, with samples in columns', { X: flipped(KEYED), y: SHEET }],
    [
      'a sample sheet for JSON Lines',
      {
        X: KEYED.slice(1)
          .map((row) => `${JSON.stringify(Object.fromEntries(flipped([KEYED[0], row])))}\n`)
          .join(''),
        y: SHEET,
      },
    ],
    [
      'numbered samples',
      {
        X: KEYED.map(([id, ...row]) => [id.replace('P', '10'), ...row]),
        y: SHEET.map(([id, ...row]) => [id.replace('P', '10'), ...row]),
      },
    ],
  ])('%s', async (_, contents) => {
    for (const options of [{}, { labels: 'y' }])
      expect(await read(files(contents), options)).toMatchObject({
        values: VALUES,
        labels: LABELS,
        reading: { labelsFrom: 'y' },
      });
  });

  test('a sample sheet that has its own samples in columns', async () => {
    expect(await read(files({ X: KEYED, y: flipped(SHEET) }), { labels: 'y' })).toMatchObject({
      values: VALUES,
      labels: LABELS,
    });
  });

  test('labels keep their spaces and their spelling', async () => {
    for (const [ash, elm] of [
      ['red ash', 'wych elm'],
      ['01', '1'],
    ]) {
      const labels = LABELS.map((label) => ({ ash, elm })[label]);
      expect((await read(files({ X: VALUES, y: labels.join('\n') }))).labels).toEqual(labels);
    }
  });

  test("the sheet's other columns are features or the group only if asked for", async () => {
    const inputs = files({ X: KEYED, y: SHEET });
    expect((await read(inputs, { include: ['age'] })).features).toEqual([...NAMES, 'age']);
    expect((await read(inputs, { group: 'age' })).rows[1].group).toBe('31.5');
  });

  test('unmatched and repeated samples are named', async () => {
    const result = await read(
      files({ X: KEYED, y: [...SHEET.filter(([id]) => id !== 'P3'), ['P77', 'ash', 1], SHEET[1]] }),
    );
    expect(result.labels).toEqual(LABELS.with(1, null));
    expect(messages(result)).toMatch(/no class for 1 sample.*"P3"[^]*the data lack: "P77"[^]*more than once.*"P1"/);
  });

  test.each([
    ['6 labels, but X has 8 rows', { X: VALUES, y: COLUMN.slice(2) }],
    ['"P1" more than once', { X: KEYED, y: [...SHEET, ['P1', 'oak', 3]] }],
    ['names none of the samples', { X: KEYED, y: SHEET.map(([id, ...row]) => [`Q${id}`, ...row]) }],
  ])('refusal: %s', async (cause, contents) => {
    expect((await refusalOf(read(files(contents)))).message).toContain(cause);
  });

  test('two lists of numbers are still two classes', async () => {
    const { labels } = await read(files({ a: [[1], [2], [2], [1]], b: [[3], [3], [4], [4]] }));
    expect(labels.join('')).toBe('aaaabbbb');
  });

  test('a test file can have its own', async () => {
    const [data, labels] = files({ X: flipped(KEYED), y: SHEET });
    const features = NAMES.map((name) => ({ name, column: name }));
    const { rows } = await readPlan(
      await planMatching(data, {}, { features, label: 'condition', classes: ['ash', 'elm'], echo: false, labels }),
    );
    expect(rows.map(({ values, label }) => [...values, label])).toEqual(ROWS);
  });
});

describe('a file per sample', () => {
  const spectrum = (values, axis = [400, 410, 420]) => [['nm', 'absorbance'], ...flipped([axis, values])];
  const spectra = (nameOf) => Object.fromEntries(VALUES.map((row, at) => [nameOf(at), spectrum(row)]));

  test.each([
    ['a folder per class', spectra((at) => `${LABELS[at]}/s${at}.csv`)],
    ['classes in the names', spectra((at) => `${LABELS[at]}_${at}.csv`)],
    ['a sample sheet', { ...spectra((at) => `${IDS[at]}.csv`), 'samples.csv': SHEET }],
  ])('with %s', async (_, contents) => {
    expect(await read(files(contents))).toMatchObject({
      features: ['400', '410', '420'],
      values: VALUES,
      labels: LABELS,
    });
  });

  test.each([
    ['bare columns', (row) => row.map((value) => [value]), ['1', '2', '3']],
    [
      'two series',
      (row) => [
        ['nm', 'a', 'b'],
        [400, row[0], row[1]],
        [410, row[2], 1],
      ],
      ['a 400', 'a 410', 'b 400', 'b 410'],
    ],
  ])('of %s', async (_, fileOf, features) => {
    const contents = Object.fromEntries(VALUES.map((row, at) => [`${LABELS[at]}/s${at}.csv`, fileOf(row)]));
    expect(await read(files(contents))).toMatchObject({ features, labels: LABELS });
  });

  test('one more such file is one row to classify, however it rounds its axis', async () => {
    const [input] = files({ 'new.csv': spectrum([1.5, 2.5, 3.5], ['420.00', '410.01', '399.99']) });
    const features = ['400', '410', '420'].map((name) => ({ name, column: name }));
    const { rows } = await readPlan(
      await planMatching(input, {}, { features, label: 'class', classes: ['ash', 'elm'], echo: true }),
    );
    expect(rows).toMatchObject([{ values: [3.5, 2.5, 1.5] }]);
  });

  test('a bad value is located in its own file', async () => {
    const contents = { ...spectra((at) => `${LABELS[at]}/s${at}.csv`), 'elm/s4.csv': spectrum([1, 'torn', 3]) };
    expect((await read(files(contents))).reading.problems).toMatchObject([{ place: { file: 4, line: 3 } }]);
  });

  test('a spectrum on another axis is refused by name', async () => {
    const contents = {
      ...spectra((at) => `${LABELS[at]}/s${at}.csv`),
      'ash/s0.csv': spectrum([1, 2, 3], [400, 415, 420]),
    };
    expect((await refusalOf(read(files(contents)))).message).toMatch(/"ash\/s0.csv" differs.*415 in place of 410/);
  });
});

test('tables in a folder per class take its name', async () => {
  const halves = (name) => [0, 2].map((at) => [`${name}/${at}.csv`, [NAMES, ...ofClass(name).slice(at, at + 2)]]);
  expect(await read(files(Object.fromEntries(['ash', 'elm'].flatMap(halves))))).toMatchObject(BY_CLASS);
});

describe('workbooks', () => {
  const perClass = { ash: [NAMES, ...ofClass('ash')], elm: [NAMES, ...ofClass('elm')] };

  test.each(['xlsx', 'xlsm', 'xls', 'ods'])('.%s with a sheet per class', async (type) => {
    expect(await read(workbook({ Notes: [['Trees of the park']], ...perClass }, type))).toMatchObject(BY_CLASS);
  });

  test.each([
    [{ X: [NAMES, ...VALUES], y: [['tree'], ...COLUMN] }, {}],
    [{ samples: SHEET, data: KEYED }, {}],
    [{ samples: SHEET, data: flipped(KEYED) }, { labels: 'samples' }],
  ])('labels in another sheet %#', async (sheets, options) => {
    expect(await read(workbook(sheets), options)).toMatchObject({ values: VALUES, labels: LABELS });
  });

  test('a hidden sheet is passed over, and other sheets with data are named', async () => {
    const sheets = { old: [HEADER, ...ROWS.slice(2)], 2023: [HEADER, ...ROWS], 2024: [HEADER, ...ROWS.slice(1)] };
    const hide = (book) =>
      (book.Workbook = { Sheets: book.SheetNames.map((name) => ({ Hidden: Number(name === 'old') })) });
    const result = await read(workbook({ old: sheets.old, spring: sheets[2023], autumn: sheets[2024] }, 'xlsx', hide));
    expect(result.values).toEqual(VALUES);
    expect(messages(result)).toContain('also has data in "autumn".');
  });

  test('merged cells fill their range', async () => {
    const rows = BY_CLASS.values.map((row, at) => [...row, at % 4 ? null : BY_CLASS.labels[at]]);
    const merge = ({ Sheets }) => (Sheets.Data['!merges'] = ['D2:D5', 'D6:D9'].map(utils.decode_range));
    expect(await read(workbook({ Data: [HEADER, ...rows] }, 'xlsx', merge), { fillDown: false })).toMatchObject(
      BY_CLASS,
    );
  });
});

describe('classes without a column of their own', () => {
  test.each([
    (label, at) => `${label}_${at}`,
    (label, at) => `${label}${at}`,
    (label, at) => `${label}-rep${at}`,
    (label, at) => `${IDS[at]}.${label}`,
    (label, at) => `${label} ${'abcdefgh'[at]}`,
  ])('in row names %#', async (nameOf) => {
    const result = await read(text([KEYED[0], ...VALUES.map((row, at) => [nameOf(LABELS[at], at), ...row])]));
    expect(result).toMatchObject({ values: VALUES, labels: LABELS });
    expect(result.notices.some(({ assumed }) => assumed)).toBe(true);
  });

  test('in the names above samples in columns', async () => {
    const genes = Array.from({ length: 12 }, (_, gene) => [
      `g${gene}`,
      ...LABELS.map((_, at) => Math.sin(gene + at * at)),
    ]);
    expect((await read(text([['gene', ...LABELS.map((label, at) => `${label}_${at}`)], ...genes]))).labels).toEqual(
      LABELS,
    );
  });

  test('a class column wins over row names', async () => {
    const rows = ROWS.map((row, at) => [`${'xy'[at % 2]}_${at}`, ...row]);
    expect((await read(text([['sample', ...HEADER], ...rows]))).labels).toEqual(LABELS);
  });

  test('on the first row of each block, unless the user says otherwise', async () => {
    const blocks = text([HEADER, ...BY_CLASS.values.map((row, at) => [...row, at % 4 ? '' : BY_CLASS.labels[at]])]);
    expect(await read(blocks)).toMatchObject(BY_CLASS);
    expect((await read(blocks, { fillDown: false, label: 'tree' })).reading.unlabelled).toBe(6);
  });

  test('blanks among repeated labels are unknowns, unless the user asks to fill them', async () => {
    const gaps = CSV.replace('1250,ash', '1250,');
    expect((await read(gaps)).labels).toEqual(LABELS.with(1, null));
    expect((await read(gaps, { fillDown: true })).labels).toEqual(LABELS);
  });
});
