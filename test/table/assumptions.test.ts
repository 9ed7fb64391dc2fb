import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { planMatching } from '../../src/table/infer/matching';
import { readPlan } from './read-plan';
import { inMemory, onDisk, read, refusalOf } from './reader';
import { CSV, ROWS, tableOf, text, VALUES } from './samples';

const twoClasses = (row) => 'ab'[row % 2];
const withLabels = (labels) =>
  text(tableOf(4 * labels.length, { size: 'normal', class: (row) => labels[row % labels.length] }));
/** Forty sizes from 2 to 8.5, of which the first are replaced. */
const withCells = (cells) =>
  text(tableOf(40, { size: (row) => cells[row] ?? 2 + ((row * 5) % 14) / 2, b: 'normal', class: twoClasses }));
const assumed = ({ notices }) => notices.filter((notice) => notice.assumed);

/** Reads a file, expects one assumption, and reads it again with that undone. */
async function readAndUndo(content) {
  const outcome = await read(content);
  expect(assumed(outcome)).toHaveLength(1);
  const [{ message, remedies }] = assumed(outcome);
  return { ...outcome, message, undone: await read(content, remedies[0].options) };
}

describe('labels', () => {
  test.each([
    [
      ['1', '1.0', '0'],
      ['0', '1'],
    ],
    [
      ['True', 'True', 'true', 'False'],
      ['False', 'True'],
    ],
    [
      ['yes', 'yes', 'yes.', 'ｙｅｓ', 'no'],
      ['no', 'yes'],
    ],
  ])('%j are %j, until that is undone', async (labels, classNames) => {
    const { reading, undone } = await readAndUndo(withLabels(labels));
    expect(reading.classNames).toEqual(classNames);
    expect(reading.merges).toHaveLength(new Set(labels).size - 2);
    expect(undone.reading.classNames).toHaveLength(new Set(labels).size);
  });

  test.each([[['AaBb', 'AABB', 'aabb']], [['A', 'a']], [['1.1', '1.10', '01.1']]])('%j stay apart', async (labels) => {
    expect((await read(withLabels(labels))).reading.classNames).toHaveLength(labels.length);
  });

  test('a spelling that comes late in a long file is merged too', async () => {
    const content = text(
      tableOf(15_000, { size: 'normal', class: (row) => (row === 14_990 ? 'ASH' : ['ash', 'elm'][row % 2]) }),
    );
    expect((await read(onDisk(gzipSync(content)))).reading.classNames).toEqual(['ash', 'elm']);
  });

  test.each([
    [['NA', 'EU', 'AS'], 3, 2],
    [['null', 'het', 'wt'], 2, 3],
  ])('%j are read one way, and the other on request', async (labels, classes, otherwise) => {
    const { reading, undone } = await readAndUndo(withLabels(labels));
    expect([reading.classNames.length, undone.reading.classNames.length]).toEqual([classes, otherwise]);
  });

  test("R's bare NA is missing, and its quoted one is a class", async () => {
    const quoted = (labels) => withLabels(labels).replace('size,class', '"size","class"');
    expect(await read(quoted(['"EU"', '"AS"', 'NA']))).toMatchObject({ reading: { unlabelled: 4 }, notices: [] });
    expect((await read(quoted(['"EU"', '"NA"', 'NA']))).reading).toMatchObject({
      unlabelled: 4,
      classNames: ['EU', 'NA'],
    });
  });

  test('a class that loses all its rows is named', async () => {
    expect(assumed(await read(`${CSV}oops,1,2,yew\n`))).toMatchObject([{ place: { class: 'yew' } }]);
  });
});

describe('cells', () => {
  test.each([[['-999']], [['9999', '9999.0']], [['-99.9', '999']], [['-1e30']]])('%j are missing', async (cells) => {
    const { reading, undone } = await readAndUndo(withCells(cells));
    expect([reading.used, undone.reading.used]).toEqual([40 - cells.length, 40]);
  });

  test.each([[['99', '80']], [['-1']], [['1000']]])('%j are measurements', async (cells) => {
    expect(await read(withCells(cells))).toMatchObject({ reading: { used: 40 }, notices: [] });
  });

  test('a lone 99 is a count like any other in a table of counts', async () => {
    const genes = Array.from({ length: 20 }, (_, gene) => [
      `g${gene}`,
      (_, __, normal) => Math.round(100 + 30 * normal()),
    ]);
    const content = text(
      tableOf(20, {
        rare: (row) => (row === 3 ? 99 : (row * row) % 3),
        ...Object.fromEntries(genes),
        class: twoClasses,
      }),
    );
    expect((await read(content)).reading.used).toBe(20);
  });

  test('declared codes are missing, whether numbers or words', async () => {
    const outcome = await read(withCells(['0.0', 'lost']), { missing: ['0', 'lost'] });
    expect([outcome.reading.dropped, assumed(outcome)]).toMatchObject([[{ cause: 'missing', count: 2 }], []]);
  });

  test('a value below detection is half its limit, or half the smallest value', async () => {
    const { values, undone } = await readAndUndo(withCells(['<0.1', '< 3', '<LOD', 'b.d.l.', '>20']));
    expect(values.slice(0, 5).map(([size]) => size)).toEqual([0.05, 1.5, 0.025, 0.025, 20]);
    expect(undone.reading.used).toBe(35);
  });

  test('one comma does not make thousands of three-place decimals', async () => {
    const content = text(
      tableOf(30, { size: (row) => (row === 7 ? '9,87' : `10.${100 + ((row * 377) % 900)}`), class: twoClasses }),
      '\t',
    );
    expect((await read(content)).values.slice(6, 8)).toEqual([[10.562], [9.87]]);
  });

  test.each([
    'A (4,2)\nA (2,4)\nB (9,10)\nB (6,8.5)\n',
    'A = {(4, 2), (2, 4)}\nB = {(9, 10), (6, 8.5)}\n',
    'A:\n(4,2) (2,4)\nB:\n(9,10) (6,8.5)\n',
  ])('%j are points', async (content) => {
    expect(await read(content)).toMatchObject({
      values: [
        [4, 2],
        [2, 4],
        [9, 10],
        [6, 8.5],
      ],
      labels: [...'AABB'],
    });
  });
});

describe('rows', () => {
  const named = [['tag', 'a', 'b', 'c', 'tree'], ...ROWS.map((row, index) => [`T${index}`, ...row])];

  test.each([
    ['in the class column', `${CSV}5.9,1.5,4600,Mean\n0.9,2.4,3900,SD\n`, 2],
    ['among the names', text(named.toSpliced(4, 0, ['ash Average', 4.9, 0, 5233, 'ash'])), 1],
    ['under the names', text([...named, ['Min', 4.75, -3.5, 450, ''], ['Max', 7, 3.3, 13050, '']]), 2],
    ['in a numeric column', `${CSV}Summe,12.1,36850,\n`, 1],
  ])('summaries %s are left out by name', async (_, content, count) => {
    const { values, reading, undone } = await readAndUndo(content);
    expect(values).toEqual(VALUES);
    expect(reading.dropped).toMatchObject([{ cause: 'totals', count }]);
    expect(reading.skippedLines).toHaveLength(count);
    expect(undone.reading.skippedLines).toEqual([]);
  });

  test.each([[['Good', 'Average', 'Poor']], [['PD', 'SD', 'CR']], [['Min', 'Max']], [['Total', 'Partial']]])(
    '%j are classes',
    async (labels) => {
      expect((await read(withLabels(labels))).reading.dropped).toEqual([]);
    },
  );

  test('a row whose name starts with # is data, and other lines that are skipped can be seen', async () => {
    const { values, reading } = await read(
      `Trees\n${text(named).replace('T3', '#3').replace('T5', '# rain, then sun\nT5')}`,
    );
    expect(values).toEqual(VALUES);
    expect(reading.skippedLines.map(({ place }) => place.line)).toEqual([1, 8]);
  });

  test('units do not replace the header', async () => {
    expect((await read(CSV.replace('\n', '\nmmHg,mmol/L,degC,name\n'))).features).toEqual(['length', 'width', 'mass']);
  });

  test('wavelengths are a header', async () => {
    const file = (name) => inMemory(text(tableOf(9, { 450: 'normal', 550: 'normal', 700: 'normal' })), name);
    expect((await read([file('a.csv'), file('b.csv')])).features).toEqual(['450', '550', '700']);
  });
});

describe('a model', () => {
  const inUnit = (unit, scale = 1) =>
    text(tableOf(12, { size: (row) => `${scale * (11 + ((row * 5) % 12))}${unit}`, b: 'normal', class: twoClasses }));
  const underUnits = (unit) => inUnit('').replace('\n', `\n${unit},kg,\n`);
  async function matched(training, content) {
    const { plan, reading } = await read(training);
    return planMatching(
      inMemory(content, 'new.csv'),
      {},
      { features: plan.features, label: plan.label, classes: reading.classNames, echo: false },
    );
  }

  test.each([
    [inUnit(' mm'), inUnit(' cm'), /"size" is in cm in new.csv, but in mm/],
    [inUnit('%'), inUnit('', 0.01), /"size" is in fractions of 1 in new.csv, but in %/],
    [underUnits('mm'), underUnits('(cm)'), /"size" is in cm in new.csv, but in mm/],
  ])('refuses other units, as stacked files do (%#)', async (training, other, message) => {
    expect((await refusalOf(matched(training, other))).message).toMatch(message);
    expect((await refusalOf(read([training, inMemory(other, 'new.csv')]))).message).toMatch(message);
  });

  test('reads codes and limits as its own data had them', async () => {
    const { rows } = await readPlan(await matched(withCells(['-999', '<LOD']), 'size,b\n-999,1.5\n<LOD,2.5\n'));
    expect(rows.map(({ values }) => values)).toEqual([
      [NaN, 1.5],
      [1, 2.5],
    ]);
  });

  test.each(['1,5.5,2.5,900\n2,6.5,1.5,800\n', 'id,p,q,r\n71,5.5,2.5,900\n12,6.5,1.5,800\n'])(
    'without a header takes no identifier for a feature, and says how it matched (%#)',
    async (content) => {
      const plan = await matched(text(ROWS), content);
      expect((await readPlan(plan)).rows[0].values).toEqual([5.5, 2.5, 900]);
      expect(plan.notices[0].message).toContain('by position');
    },
  );
});

test.each([
  ['a covariance above both variances', [3, 0, 0], '"x" and "y" is too large'],
  ['correlations that contradict each other', [0.9, 0.9, -0.9], 'negative variance'],
])('class summaries with %s are refused', async (_, covariances, cause) => {
  const header = 'class,count,mean(x),mean(y),mean(z),var(x),var(y),var(z),cov(x;y),cov(x;z),cov(y;z)';
  const content = `${header}\na,9,0,0,0,1,1,1,${covariances}\nb,9,1,1,1,1,1,1,0,0,0\n`;
  expect((await refusalOf(read(content))).message).toContain(cause);
});
