import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { inMemory, onDisk, read, refusalOf } from './reader';
import { CSV, flipped, HEADER, LABELS, manyRows, NAMES, ROWS, text, VALUES } from './samples';

const TABLE = [HEADER, ...ROWS];
const spelled = (spell) => [
  HEADER,
  ...ROWS.map((row) => row.map((cell) => (typeof cell === 'number' ? spell(cell) : cell))),
];
const inLocale = (locale) => spelled((value) => value.toLocaleString(locale));
const quoted = (rows) => rows.map((row) => row.map((cell) => `"${cell}"`));
const numbered = ROWS.map((row, index) => [index + 1, ...row]);

describe('the same table is read from', () => {
  test.each([
    ['commas', CSV],
    ['semicolons', text(TABLE, ';')],
    ['tabs', text(TABLE, '\t')],
    ['pipes', text(TABLE, '|')],
    [
      'aligned spaces',
      text(
        TABLE.map((row) => row.map((cell) => String(cell).padStart(8))),
        '',
      ),
    ],
    [
      'aligned spaces around a name that has one',
      text(
        TABLE.map((row) => row.map((cell) => String(cell).padEnd(12))),
        '',
      ).replace('tree', 'tree name'),
    ],
    ['commas and spaces', text(TABLE, ' , ')],
    ['doubled tabs', text(TABLE, '\t').replace('4.9\t', '4.9\t\t')],
    ['CRLF', text(TABLE, ',', '\r\n')],
    ['CR', text(TABLE, ',', '\r')],
    ['no final line end', CSV.trimEnd()],
    ['quotes everywhere', text(quoted(TABLE))],
    ['a byte-order mark', `\ufeff${CSV}`],
    ['UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16()],
    ['gzip', gzipSync(CSV)],
    ['gzipped UTF-16', gzipSync(Buffer.from(`\ufeff${CSV}`, 'utf16le'))],
    [
      'decimal commas',
      text(
        spelled((value) => String(value).replace('.', ',')),
        ';',
      ),
    ],
    [
      'decimal commas between spaces',
      text(
        spelled((value) => String(value).replace('.', ',')),
        ' ',
      ),
    ],
    ['decimal commas in quotes', text(quoted(inLocale('de')))],
    ['thousands commas', text(quoted(inLocale('en')))],
    ['thousands points', text(inLocale('de'), ';')],
    ['thousands spaces', text(inLocale('fr'), ';')],
    ['percent signs', text(spelled((value) => `${value}%`))],
    ['exponents', text(spelled((value) => value.toExponential(18)))],
    ['negatives in brackets', text(spelled((value) => (value < 0 ? `(${-value})` : value)))],
    ['a trailing minus', text(spelled((value) => (value < 0 ? `${-value}-` : value)))],
    ['a unit in each cell', text(spelled((value) => `${value} mm`))],
    ['a Unicode minus', CSV.replaceAll('-', '−')],
    ['full-width digits', CSV.replace('5.1', '５．１')],
    ['a title', `Trees of the park\n\n${CSV}`],
    ['a title padded by a spreadsheet', `Trees,,,\n,,,\n${CSV}`],
    ['export details', `Exported:,2024-05-01\nRows:,8\nBy:,lab\n\n${CSV}`],
    [
      'more export details than rows',
      `${text(Array.from({ length: 20 }, (_, key) => [`Setting ${key}`, key + 0.5]))}\n${CSV}`,
    ],
    [
      'a column of notes that most rows leave off',
      text(TABLE, '\t').replace('tree', 'tree\tnotes').replace('450\telm', '450\telm\tbent'),
    ],
    ['a sep= line', `sep=;\n${text(TABLE, ';')}`],
    ['comments', `# trees, "measured\n${CSV.replace('\n7,', '\n# second site\n7,')}`],
    ['a header in a comment', `# ${CSV}`],
    ['a code fence', `\`\`\`csv\n${CSV}\`\`\`\n`],
    [
      'a Markdown table',
      text(
        [HEADER, HEADER.map(() => '---'), ...ROWS].map((row) => ['', ...row, '']),
        ' | ',
      ),
    ],
    ['a units row', text([HEADER, ['cm', 'cm', 'g', ''], ...ROWS])],
    ['a full units row', text([HEADER, ['(cm)', '(mm)', '(g)', '(name)'], ...ROWS])],
    ['group names above the header', text([['Size', '', '', 'Other'], ...TABLE])],
    ['blank rows and bare separators', `${CSV.replace('\n7,', '\n\n   \n7,')},,,\n"","","",""\n\n`],
    ['a trailing separator', text(TABLE, ',', ',\n')],
    ['a trailing separator on the rows only', text([HEADER]) + text(ROWS, ',', ',\n')],
    ["R's header, one field short", text([HEADER, ...numbered], ' ')],
    ["pandas' empty first header", text([['', ...HEADER], ...numbered])],
    ['variables in rows', text(flipped(TABLE))],
    [
      'variables in rows, under sample names',
      text(flipped([['', ...HEADER], ...ROWS.map((row, index) => [`s${index}`, ...row])]), '\t'),
    ],
  ])('%s', async (_, content) => {
    const { features, values, labels, reading } = await read(onDisk(content));
    expect({ features, values, labels }).toEqual({ features: NAMES, values: VALUES, labels: LABELS });
    expect(reading).toMatchObject({ rows: 8, used: 8, dropped: [] });
  });
});

describe('headers', () => {
  test('a file without one keeps its first row', async () => {
    expect(await read(text(ROWS))).toMatchObject({ features: ['column 1', 'column 2', 'column 3'], values: VALUES });
  });

  test('a first row with a bad cell is a row, not a header', async () => {
    const { reading } = await read(text(ROWS).replace('5.1', 'about 5'));
    expect(reading).toMatchObject({ rows: 8, used: 7 });
  });

  test('a first row of missing values is a row, not units', async () => {
    const { reading } = await read(text([HEADER, ['NA', 'NA', 'NA', 'ash'], ...ROWS]));
    expect(reading).toMatchObject({ rows: 9, used: 8 });
  });

  test.each([[['400', '402', '404', 'tree']], [['2019', '2020', '2021', 'class']], [['0', '1', '2', '3']]])(
    'numbers can be names: %j',
    async (header) => {
      const rows = ROWS.map(([a, b, c, label]) => [a, b, c / 1000, label]);
      const { features, labels } = await read(text([header, ...rows]));
      expect({ features, labels }).toEqual({ features: header.slice(0, 3), labels: LABELS });
    },
  );

  test('wavelengths are names even among values like them', async () => {
    const bands = Array.from({ length: 12 }, (_, band) => 400 + 2 * band);
    const rows = manyRows(10, (row) => [
      `s${row}`,
      LABELS[row % 8],
      ...bands.map((band) => 300 + ((band * (row + 37)) % 211)),
    ]);
    expect((await read(text([['Sample', 'Origin', ...bands], ...rows]))).features).toEqual(bands.map(String));
  });

  test('a class that starts with # is no comment, but a row that is commented out is', async () => {
    const rows = (first) => text(manyRows(20, (row, value) => [row < 2 ? first : 'ab'[row % 2], value()]));
    expect((await read(`tree,size\n${rows('#1')}`)).reading.classNames).toEqual(['#1', 'a', 'b']);
    expect((await read(`tree,size\n${rows('#a')}`)).reading).toMatchObject({ classNames: ['a', 'b'], rows: 18 });
  });

  test('a large file may have a # before every row', async () => {
    const content = text(
      [['tag', 'size', 'tree'], ...manyRows(30_000, (row, value) => [`#${row}`, value(), 'ab'[row % 2]])],
      ';',
    );
    expect(await read(onDisk(content))).toMatchObject({ features: ['size'], reading: { used: 30_000 } });
  });

  test('a header that lacks its last name shifts nothing', async () => {
    expect(await read(text([NAMES, ...ROWS]))).toMatchObject({ features: NAMES, values: VALUES, labels: LABELS });
  });

  test('names stay as typed, and repeated ones are told apart', async () => {
    const header = ['leaf.len', 'w[0]', '__proto__', '<b>x</b>', 'w[0]', 'tree'];
    const { features } = await read(text([header, ...ROWS.map((row) => [row[0], row[1], ...row])]));
    expect(features).toEqual(['leaf.len', 'w[0]', '__proto__', '<b>x</b>', 'w[0] (2)']);
  });

  test('group names complete the names that repeat below them', async () => {
    const { features } = await read(text([['leaf', '', 'seed', ''], ['size', 'mass', 'size', 'tree'], ...ROWS]));
    expect(features).toEqual(['leaf size', 'mass', 'seed size']);
  });

  test('decimal commas between commas are refused, not read as more columns', async () => {
    const rows = manyRows(9, (row, value) => [value(0), value(1), value(2), LABELS[row % 8]]);
    expect((await refusalOf(read(text([HEADER, ...rows]).replaceAll('.', ',')))).message).toMatch(/4 names.*7 fields/);
  });
});

describe('decimal marks', () => {
  const ambiguous = 'mass;tree\n1,250;ash\n3,400;ash\n950;elm\n2,125;elm\n';

  test('1,250 alone is a question', async () => {
    const { question, remedies } = await refusalOf(read(ambiguous));
    expect(question).toContain('1,250');
    expect((await read(ambiguous, remedies[0].options)).values.flat()).toEqual([1250, 3400, 950, 2125]);
    expect((await read(ambiguous, remedies[1].options)).values.flat()).toEqual([1.25, 3.4, 950, 2.125]);
  });

  test.each([
    'a;b;mass;tree\n1,5;0.5;1.250;ash\n2,5;1.125;990;ash\n3;2;1.100;elm\n4;3;870;elm\n',
    'mass;tree\n1.250;ash\n990;ash\n1.100;elm\n870;elm\n',
  ])('1.250 beside 990 is a question where the other columns do not settle it', async (content) => {
    const { remedies } = await refusalOf(read(content));
    const { values } = await read(content, remedies[0].options);
    expect(values.map((row) => row.at(-1))).toEqual([1250, 990, 1100, 870]);
    expect(values.flat()).not.toContain(1125);
  });

  test('each column keeps its own mark', async () => {
    const { values } = await read(
      'a;b;c;tree\n1,5;0.5;2,25;ash\n1,250;1.250;1,5;ash\n2,5;2.5;3;elm\n3;1.125;4,5;elm\n',
    );
    expect(values[1]).toEqual([1.25, 1.25, 1.5]);
  });

  test('decimal commas that only start deep in a large file are found', async () => {
    const rows = manyRows(40_000, (row) => [(row * 7919) % 1000, row % 2 ? 'ash' : 'elm']);
    rows[20_501][0] = '1,250';
    rows[20_502][0] = '2,5';
    const { values } = await read(onDisk(gzipSync(text([['mass', 'tree'], ...rows], ';'))));
    expect(values.slice(20_501, 20_503)).toEqual([[1.25], [2.5]]);
  });
});

describe('several files', () => {
  const ofClass = (label) => VALUES.filter((_, row) => LABELS[row] === label);
  const [ash, elm] = [ofClass('ash'), ofClass('elm')];
  const files = (first, second) => [inMemory(first, 'x1.txt'), inMemory(second, 'x2.txt')];
  const inRows = (rows) => `# one line per variable\n\n${text(flipped(rows), '\t')}\n`;

  test('without a class column, each is a class', async () => {
    const { values, labels } = await read(files(text([NAMES, ...ash]), text([NAMES, ...elm])));
    expect(values).toEqual([...ash, ...elm]);
    expect(labels).toEqual([...ash.map(() => 'x1'), ...elm.map(() => 'x2')]);
  });

  test('small whole numbers are not taken for a class column', async () => {
    const { values, plan } = await read(files('4,2\n2,4\n2,3\n3,6\n4,4\n', '9,10\n6,8\n9,5\n8,7\n10,8\n'));
    expect([plan.label, values.length, values[0]]).toEqual([null, 10, [4, 2]]);
  });

  test('with one they are stacked, and columns are matched by name', async () => {
    const reversed = [HEADER, ...ROWS.slice(4)].map((row) => row.toReversed());
    expect(await read(files(text(TABLE.slice(0, 5)), text(reversed, ';')))).toMatchObject({
      values: VALUES,
      labels: LABELS,
    });
  });

  test('notes in only one of them do not matter', async () => {
    const noted = text([['Notes', ...NAMES], ...ash.map((row) => ['fine', ...row])]);
    expect(await read(files(noted, text([NAMES, ...elm])))).toMatchObject({
      features: NAMES,
      values: [...ash, ...elm],
    });
  });

  test('a column in two units is refused', async () => {
    const inUnit = (rows, unit) => text([NAMES, ...rows.map(([length, ...rest]) => [`${length} ${unit}`, ...rest])]);
    expect((await refusalOf(read(files(inUnit(ash, 'cm'), inUnit(elm, 'mm'))))).message).toMatch(
      /"length" is in mm.*cm/,
    );
  });

  test('a missing column is named', async () => {
    const { message } = await refusalOf(read(files(CSV, text(TABLE.map((row) => row.slice(1))))));
    expect(message).toContain('x2.txt lacks "length"');
  });

  test('equal line counts and unequal widths mean variables in rows', async () => {
    expect((await read(files(inRows(ash), inRows(elm.slice(1))))).values).toEqual([...ash, ...elm.slice(1)]);
  });

  test.each(['\t', ' '])('a remark may follow the numbers (%j)', async (separator) => {
    const remarked = (rows) => text(rows, separator, ' # checked twice\n');
    expect((await read(files(remarked(ash), remarked(elm)))).values).toEqual([...ash, ...elm]);
  });

  test('equal shapes are a question, with rows as the best guess', async () => {
    const { remedies } = await refusalOf(read(files(inRows(ash), inRows(elm))));
    expect((await read(files(inRows(ash), inRows(elm)), remedies[0].options)).values).toEqual([...ash, ...elm]);
  });

  test('the same names leading the lines settle it', async () => {
    const both = files(inRows([NAMES, ...ash]), inRows([NAMES, ...elm]));
    expect(await read(both)).toMatchObject({ features: NAMES, values: [...ash, ...elm] });
  });

  test('labels along a line keep their spelling', async () => {
    const { labels } = await read('size,1.5,2.5,3,4,5,6\nclass,01,01,1,1,002,002\n');
    expect(labels).toEqual(['01', '01', '1', '1', '002', '002']);
  });

  test('a short line of a transposed file is located', async () => {
    const { message } = await refusalOf(
      read(files('1 2 3 4\n5 6 7\n9 8 7 5\n', '1 2\n3 4\n5 6\n'), { transpose: true }),
    );
    expect(message).toContain('x1.txt, line 2');
  });
});
