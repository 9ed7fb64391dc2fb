import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../src/contract/notice';
import { inMemory, onDisk, read, refusalOf } from './reader';
import { random, tableOf, text } from './samples';

const half = (row, rows) => (2 * row < rows ? 'ash' : 'elm');
const assumed = ({ notices }) => notices.filter((notice) => notice.assumed);
const roleOf = ({ reading }, name) => reading.columns.find((column) => column.name === name).role;
/** A table of noise that is sorted by class, with some more columns. */
const withColumns = (more, rows = 120) => text(tableOf(rows, { ...more, a: 'normal', b: 'normal', species: half }));

describe('bookkeeping is no feature, whatever its header', () => {
  test.each([
    ['an index in any order', (row) => (row * 53) % 120],
    ['what is left of a longer index', (row) => (row * 53) % 149],
    ['an index in steps of ten', (row) => 10 * ((row * 53) % 120)],
    ["a spreadsheet's days", (row) => (45_000 + row + Math.sin(row) / 3).toFixed(4)],
    ['rising tags with a tie', (row) => 7 * (row === 50 ? 49 : row)],
    ['a falling index', (row) => 500 - row],
    ['rising tags with gaps', (row) => 7 * row + ((row * row) % 5)],
    ['a counter that restarts in each class', (row) => (row % 60) + 1],
    ['a counter that restarts often', (row) => (row % 4) + 1],
    ['a fold', (row) => ((row * 53) % 120) % 5],
    ['a timestamp', (row) => 1_700_000_000 + ((row * 7919) % 1009) * 60],
    ['a compact date', (row) => 20240101 + ((row * row) % 28)],
    ['a clock', (row) => (row / 4 + 0.1).toFixed(2)],
  ])('%s', async (_, cellOf) => {
    const outcome = await read(text(tableOf(120, { a: 'normal', zzz: cellOf, b: 'normal', species: half })));
    expect(outcome.features).toEqual(['a', 'b']);
    const [{ remedies }] = assumed(outcome);
    expect(remedies[0].options).toEqual({ include: ['zzz'] });
  });

  test.each([
    ['large', (_, __, normal) => Math.round(250_000 + 30_000 * normal())],
    ['skewed', (_, __, normal) => Math.round(200_000 * Math.exp(normal()))],
    ['small', (_, __, normal) => Math.round(100 + 25 * normal())],
  ])('but %s whole measurements are, without a word', async (_, cellOf) => {
    expect(await read(withColumns({ zzz: cellOf }))).toMatchObject({ features: ['zzz', 'a', 'b'], notices: [] });
  });

  test('a short table has its running number anywhere', async () => {
    const content = text(tableOf(14, { a: 'normal', zzz: (row) => row + 1, b: 'normal', species: half }));
    expect((await read(content)).features).toEqual(['a', 'b']);
  });

  const { normal } = random(3);
  const sorted = Array.from({ length: 120 }, () => Math.round(50_000 * Math.exp(normal()))).sort((a, b) => a - b);
  const permuted = (step) => (row) => ((row * step) % 120) + 1;
  test.each([
    ['a sorted measurement without ties', { zzz: (row) => sorted[row] }],
    ['a rank', { rank: permuted(53) }],
    ['a table of ranks', { p1: permuted(53), p2: permuted(77), p3: permuted(91) }],
    ['a factor of five levels', { zzz: (row) => (Math.floor(row / 12) % 5) + 1 }],
    ['ages that were dealt evenly', { zzz: (row) => 20 + ((row * 7) % 15) }],
    ['a time called split', { split: (_, __, normal) => Math.round(95 + 8 * normal()) }],
    ['a pitch called freq', { freq: (_, __, normal) => Math.round(440 + 30 * normal()) }],
  ])('%s is a feature, without a word', async (_, columns) => {
    expect(await read(withColumns(columns))).toMatchObject({
      features: [...Object.keys(columns), 'a', 'b'],
      notices: [],
    });
  });

  describe.each([
    ['genotypes', 900, 100, () => (_, __, normal) => Number(normal() > 0) + Number(normal() > 0)],
    ['counts', 40, 1500, (field) => (_, __, normal) => Math.round((30 + field) * Math.exp(normal() / 3))],
  ])('among many columns of %s', (_, rows, width, columnOf) => {
    const table = (cellOf) => {
      const columns = Array.from({ length: width }, (_, field) => [
        `g${field}`,
        field === 60 ? cellOf : columnOf(field),
      ]);
      return onDisk(text(tableOf(rows, { ...Object.fromEntries(columns), species: half })));
    };
    test.each([
      ['a shuffled index', (row) => 100 + ((row * 53) % rows)],
      ['a counter that restarts', (row) => row % (rows / 2)],
    ])('%s is left out, and no other', async (_, cellOf) => {
      const { features } = await read(table(cellOf));
      expect([features.length, features.includes('g60')]).toEqual([width - 1, false]);
    });
  });

  test.each([
    ['year', (_, __, normal) => 2010 + Math.round(normal())],
    ['Latitude', 'normal'],
    ['code', (row) => Number(row >= 59)],
  ])('"%s" is used, and named as an assumption', async (name, cellOf) => {
    const outcome = await read(withColumns({ [name]: cellOf }));
    expect(outcome.features).toContain(name);
    expect(assumed(outcome)).toMatchObject([{ remedies: [{ options: { ignore: [name] } }] }]);
  });

  test('a code of the classes is found although they are merged', async () => {
    const third = (row) => Math.floor(row / 30);
    const content = text(
      tableOf(90, { lot: (row) => [7, 2, 4][third(row)], a: 'normal', class: (row) => 'pqr'[third(row)] }),
    );
    expect((await read(content, { merge: [{ from: 'p', to: 'q' }] })).features).toEqual(['a']);
  });
});

describe('the class', () => {
  const binary = (row) => Number(row % 7 < 3);
  test.each([
    ['a weak header and the last column', { Type: (row) => 'HM'[row % 2], a: 'normal', ill: binary }, ['Type', 'ill']],
    ['the only text and the last column', { site: (row) => 'HM'[row % 2], a: 'normal', ill: binary }, ['site', 'ill']],
    [
      'a last column that may be a fold',
      { a: 'normal', ill: binary, b: 'normal', zzz: (row) => row % 5 },
      ['zzz', 'ill'],
    ],
    [
      'a last column of four equal parts behind another',
      { a: 'normal', b: 'normal', ill: binary, zzz: (row) => row % 4 },
      ['zzz', 'ill'],
    ],
  ])('is asked for where %s disagree', async (_, columns, rivals) => {
    const { remedies } = await refusalOf(read(text(tableOf(100, columns))));
    expect(remedies.map(({ options }) => options.label)).toEqual(rivals);
  });

  test.each([
    ['split', (row) => (row % 5 ? 'train' : 'test')],
    ['fold', (row) => `Fold${row % 5}`],
  ])('is never a %s', async (_, part) => {
    const content = text(tableOf(100, { a: 'normal', ill: binary, part }));
    expect((await read(content)).plan.label).toBe('ill');
  });

  test('is not the samples that were measured several times', async () => {
    const content = (name) =>
      text(tableOf(60, { [name]: (row) => `S${row % 20}`, oil: (row) => row % 2, a: 'normal' }));
    expect((await read(content('sample'))).plan.label).toBe('oil');
    expect((await refusalOf(read(content('Flasche')))).remedies).toHaveLength(2);
  });

  test('is not the samples that each file numbers anew', async () => {
    const files = (header) =>
      ['ash.csv', 'elm.csv'].map((name) =>
        inMemory(text(tableOf(36, { [header]: (row) => `S${row % 12}`, a: 'normal' })), name),
      );
    expect((await read(files('sample'))).reading.classNames).toEqual(['ash', 'elm']);
    expect((await refusalOf(read(files('Flasche')))).remedies[0].options).toEqual({ classPerFile: true });
  });

  test.each([[['<25', '25-29', '30-35', '>35']], [['<=50', '>50']]])('may be ranges: %j', async (ranges) => {
    const { reading } = await read(text(tableOf(40, { a: 'normal', band: (row) => ranges[row % ranges.length] })));
    expect([reading.used, reading.classNames.toSorted()]).toEqual([40, ranges.toSorted()]);
  });

  test('may have no other values than Min, Mean and Max', async () => {
    const content = text(tableOf(30, { a: 'normal', setting: (row) => ['Min', 'Mean', 'Max'][row % 3] }));
    expect((await read(content)).reading).toMatchObject({ used: 30, classNames: ['Max', 'Mean', 'Min'] });
  });

  test('is not the names that several files share', async () => {
    const file = (name) => inMemory(text(tableOf(12, { tag: (row) => `S${row}`, a: 'normal' })), name);
    expect((await read([file('ash.csv'), file('elm.csv')])).reading.classNames).toEqual(['ash', 'elm']);
  });
});

describe('replicates', () => {
  /** 30 samples in triplicate. `noise` is the replicates' deviation, and that of the samples is 1. */
  function triplicates(nameOf, noise, width = 6) {
    const { normal } = random(5);
    const rows = Array.from({ length: 30 }, (_, sample) => {
      const centre = Array.from({ length: width }, normal);
      return [0, 1, 2].map((copy) => [
        nameOf(sample, copy),
        ...centre.map((value) => (value + noise * normal()).toFixed(3)),
        half(sample, 30),
      ]);
    }).flat();
    const header = ['zzz', ...Array.from({ length: width }, (_, field) => `m${field}`), 'class'];
    return text([header, ...rows.map((_, row) => rows[(row * 37) % 90])]);
  }

  test.each([
    ['numbers', (sample) => 3 * sample, false, 6],
    ['names', (sample) => `oil ${sample}`, false, 6],
    ['stems', (sample, copy) => `S${sample}_${copy}`, true, 6],
    ['lettered stems, in a wide table', (sample, copy) => `S${sample}${'abc'[copy]}`, true, 900],
  ])('are found by %s', async (_, nameOf, byStem, width) => {
    const outcome = await read(triplicates(nameOf, 0.3, width));
    expect(outcome.reading.replicates).toEqual({ column: 'zzz', byStem });
    expect([outcome.features.length, new Set(outcome.rows.map(({ group }) => group)).size]).toEqual([width, 30]);
    expect(assumed(outcome)).toMatchObject([{ remedies: [{ options: { byRow: true } }] }]);
  });

  test.each([
    ['numbers', (sample) => (sample % 15) + 1, false],
    ['names', (sample) => `fish ${sample % 15}`, false],
    ['stems', (sample, copy) => `S${sample % 15}_${copy}`, true],
  ])('are found by %s that restart in each class', async (_, nameOf, byStem) => {
    const { reading, features, rows } = await read(triplicates(nameOf, 0.3));
    expect(reading.replicates).toEqual({ column: 'zzz', byStem, byClass: true });
    expect([features.length, new Set(rows.map(({ group }) => group)).size]).toEqual([6, 30]);
  });

  test('are found although each was measured on the same days', async () => {
    const size = (row, _, normal) => (3 * Math.sin(Math.floor(row / 3) ** 2) + 0.3 * normal()).toFixed(3);
    const columns = {
      zzz: (row) => `tree ${Math.floor(row / 3)}`,
      age: (row) => [10, 45, 90][row % 3],
      size,
      species: half,
    };
    expect((await read(text(tableOf(90, columns)))).plan.group).toBe('zzz');
  });

  test('are not the rows of a level that acts alike in every class', async () => {
    const level = (row) => (Math.floor(row / 3) % 9) + 1;
    const response = (row, _, normal) => (level(row) + 0.3 * normal()).toFixed(3);
    const outcome = await read(text(tableOf(54, { zzz: level, a: response, b: response, species: half })));
    expect(outcome).toMatchObject({ features: ['zzz', 'a', 'b'], notices: [] });
  });

  test('are not rows that only share a name', async () => {
    expect((await read(triplicates((sample) => `oil ${sample}`, 50))).plan.group).toBeNull();
  });

  test('are not rows that share a count, though it separates the classes and goes with their size', async () => {
    const { normal } = random(2);
    const rows = Array.from({ length: 200 }, (_, row) => {
      const size = normal();
      return [Math.round(2 * size) + (row % 2 ? 30 : 50), (size + 0.3 * normal()).toFixed(3), 'ab'[row % 2]];
    });
    expect(roleOf(await read(text([['vertebrae', 'a', 'class'], ...rows])), 'vertebrae')).toBe('feature');
  });
});

describe('frequencies', () => {
  const counted = (name) => text(tableOf(30, { a: 'normal', species: half, [name]: (row) => 1 + ((row * row) % 7) }));

  test("R's Freq is taken for weights, until it is called a measurement", async () => {
    const outcome = await read(counted('Freq'));
    expect(outcome.plan.weights).toBe('Freq');
    expect((await read(counted('Freq'), assumed(outcome)[0].remedies[0].options)).features).toEqual(['a', 'Freq']);
  });

  test('a last column of counts is asked about', async () => {
    expect((await refusalOf(read(counted('Anzahl')))).remedies[0].options).toEqual({ weights: 'Anzahl' });
  });
});

test('format, compression, added columns and the order of the rows change no role', async () => {
  const ROWS = 2500;
  const extras = {
    index: (row) => (row * 1009) % ROWS,
    tag: (row) => `T${row}`,
    site: (row) => 'pqr'[((row * row) % 7) % 3],
    score: (_, __, normal) => Math.round(3 + normal()),
    platelets: (_, __, normal) => Math.round(250_000 + 30_000 * normal()),
    late: (row, _, normal) => (row < 1000 ? '' : normal().toFixed(3)),
    early: (row, _, normal) => (row < 1000 ? normal().toFixed(3) : ''),
    kfold: (row) => row % 5,
    coded: (row, _, normal) => (row > 2400 && row % 9 === 0 ? -999 : normal().toFixed(3)),
  };
  const classes = [half, (row) => Number(row > 1800), (row) => Number(row > 2480)];
  /** The roles of the named columns, or the answers to the question that was asked. */
  async function rolesIn(content, name, names) {
    try {
      const { reading } = await read(onDisk(content, name));
      return [reading.used, ...names.map((each) => roleOf({ reading }, each))];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error.refused.remedies.map(({ title }) => title);
    }
  }
  const property = fc.asyncProperty(
    fc.shuffledSubarray(Object.keys(extras), { minLength: 2, maxLength: 5 }),
    fc.constantFrom(...classes),
    async (chosen, classOf) => {
      const columns = (added) => ({
        ...Object.fromEntries(chosen.map((name) => [name.replace('index', 'zzz'), extras[name]])),
        ...Object.fromEntries(Array.from({ length: added }, (_, field) => [`m${field}`, 'normal'])),
        ill: classOf,
      });
      // The narrow text is sampled whole, and the others only in part.
      const [header, ...rows] = tableOf(ROWS, columns(1));
      const wide = tableOf(ROWS, columns(14));
      const records = rows.map((row) =>
        JSON.stringify(Object.fromEntries(row.flatMap((cell, field) => (cell === '' ? [] : [[header[field], cell]])))),
      );
      const expected = await rolesIn(text([header, ...rows]), 'a.csv', header);
      expect(await rolesIn(text(wide), 'b.csv', header)).toEqual(expected);
      expect(await rolesIn(gzipSync(text(wide)), 'c.csv.gz', header)).toEqual(expected);
      expect(
        await rolesIn(
          gzipSync(text([wide[0], ...rows.map((_, row) => wide[1 + ((row * 733) % ROWS)])])),
          'd.csv.gz',
          header,
        ),
      ).toEqual(expected);
      // A key that comes late takes the last place.
      if (!chosen.includes('late'))
        expect(await rolesIn(gzipSync(records.join('\n')), 'e.jsonl.gz', header)).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 12, numRuns: 8, endOnFailure: true });
}, 60_000);
