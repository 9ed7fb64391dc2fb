import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { csvCell } from '../../src/contract/csv';
import { planReading } from '../../src/table/infer/plan-reading';
import { planMatching } from '../../src/table/infer/matching';
import { readPlan } from './read-plan';
import { inMemory, refusalOf } from './reader';
import { CSV, flipped, HEADER, LABELS, NAMES, ROWS, text, VALUES } from './samples';

async function match(training, content, options = {}) {
  const { features, label } = await planReading(
    [training].flat().map((each, file) => inMemory(each, `${['ash', 'elm'][file]}.csv`)),
    options,
  );
  const plan = await planMatching(inMemory(content), {}, { features, label, classes: ['ash', 'elm'], echo: true });
  const { rows } = await readPlan(plan);
  return {
    plan,
    rows,
    values: rows.map((row) => row.values),
    labels: rows.map((row) => row.label),
    echo: rows.map((row) => parse(row.echo)[0]),
  };
}

describe('a file for a fitted model', () => {
  test('is matched by name, in any order', async () => {
    const content = text([HEADER, ...ROWS].map((row) => [...row.toReversed(), 'extra']));
    expect(await match(CSV, content)).toMatchObject({ values: VALUES, labels: LABELS });
  });

  test('needs no class column, and may have one row', async () => {
    expect(await match(CSV, text([NAMES, VALUES[0]]))).toMatchObject({
      values: [VALUES[0]],
      labels: [null],
      plan: { label: null },
    });
  });

  test('may have its variables in rows', async () => {
    expect((await match(CSV, text(flipped([NAMES, ...VALUES])))).values).toEqual(VALUES);
  });

  test('is refused by the name of a missing column', async () => {
    expect((await refusalOf(match(CSV, 'length,mass\n1,2\n'))).message).toContain('lacks "width"');
  });

  test('is matched by position without a header, with or without its class column', async () => {
    const classFirst = text(ROWS.map((row) => [row[3], ...row.slice(0, 3)]));
    expect(await match(classFirst, classFirst)).toMatchObject({ values: VALUES, labels: LABELS });
    expect(await match(classFirst, text(VALUES))).toMatchObject({ values: VALUES, plan: { label: null } });
  });

  test('shows its true classes to a model from one file per class', async () => {
    expect((await match([text([NAMES, ...VALUES]), text([NAMES, ...VALUES])], CSV)).labels).toEqual(LABELS);
  });

  test('is coded like the training rows, and an unseen category is a reason', async () => {
    const training = 'soil,size,class\nclay,1,ash\nsand,2.5,ash\nclay,3,elm\nsand,5,elm\n';
    const { rows } = await match(training, 'size,soil\n7,sand\n8,peat\n9,clay\n', { include: ['soil'] });
    expect(rows).toMatchObject([{ values: [1, 7] }, { dropped: 'an unseen category in "soil"' }, { values: [0, 9] }]);
  });
});

describe('the echo', () => {
  test.each([',', ';', '\t'])('keeps every cell of every row, and guards formulas (%j)', async (separator) => {
    const rows = [
      ['-1.50', '2', '3', 'plain'],
      ['1', '2', '3', '=SUM(A1)'],
      ['1', '?', '3', '"a, ""b""\nc"'],
      ['1', '2'],
      ['1', '2', '3', 'x', 'y'],
      ['1', '-2', '3', '-4'],
    ];
    const { plan, echo } = await match(CSV, text([[...NAMES, 'note'], ...rows], separator));
    expect(plan.echoHeader).toEqual([...NAMES, 'note']);
    expect(echo).toEqual([
      rows[0],
      ['1', '2', '3', "'=SUM(A1)"],
      ['1', '?', '3', 'a, "b"\nc'],
      ['1', '2', '', ''],
      ['1', '2', '3', 'x,y'],
      rows[5],
    ]);
  });

  test('is valid CSV where the file was lax about quotes', async () => {
    const { echo } = await match(CSV, 'length,width,mass,note\n1,2,3,5" nail\n1, "2" ,3, "a,b"\n');
    expect(echo).toEqual([
      ['1', '2', '3', '5" nail'],
      ['1', '2', '3', 'a,b'],
    ]);
  });

  test.each([
    ['=1+1', "'=1+1"],
    ['@home', "'@home"],
    ['-2+3', "'-2+3"],
    ['-1.5e-3', '-1.5e-3'],
    ['-1,5', '"-1,5"'],
    ['say "hi"', '"say ""hi"""'],
  ])('writes %s as %s', (cell, field) => expect(csvCell(cell)).toBe(field));
});
