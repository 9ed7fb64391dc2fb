import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/contract/notice';
import { planMatching } from '../../src/table/infer/matching';
import { readPlan } from './read-plan';
import { inMemory, read, refusalOf } from './reader';

const LIBSVM = '+1 1:0.5 3:2 # first\n-1 2:1.5\n1\n-1 1:-1e-1 2:4 3:7\n';
const ARFF = String.raw`@relation r
@attribute x numeric % metres
@attribute seen date "yyyyMMdd"
@attribute class {a, 'b\'s, c'}
@data
1.5, 20200131, a % trailing
{0 2.5, 1 20200201, 2 'b\'s, c'}, {3}
{1 20200207}
4, 20200304, 'b\'s, c', {2}
`;

test('LIBSVM text has zeros where it names no value', async () => {
  expect(await read(inMemory(LIBSVM, 'data'))).toMatchObject({
    labels: ['1', '-1', '1', '-1'],
    values: [
      [0.5, 0, 2],
      [0, 1.5, 0],
      [0, 0, 0],
      [-0.1, 4, 7],
    ],
  });
});

test('a LIBSVM test file need not mention every feature', async () => {
  const { features } = (await read(inMemory(LIBSVM, 'data'))).plan;
  const plan = await planMatching(
    inMemory('1 1:3\n', 'test'),
    {},
    { features, label: 'class', classes: ['1', '-1'], echo: false },
  );
  expect((await readPlan(plan)).rows).toMatchObject([{ values: [3, 0, 0], label: '1' }]);
});

test('ARFF has comments, escapes, dates and instance weights', async () => {
  const { rows } = await read(inMemory(ARFF, 'a.arff'));
  expect(rows.map(({ values, label, weight }) => [...values, label, weight])).toEqual([
    [1.5, 'a', 1],
    [2.5, "b's, c", 3],
    [0, 'a', 1],
    [4, "b's, c", 2],
  ]);
});

test.each([
  ['a.libsvm', '1 99999999999:1\n', 'past the limit'],
  ['a.libsvm', '1 1:2\n1 1:x\n', 'line 2'],
  ['a.dta', 'any', 'read_stata("a.dta")'],
  ['a.rds', 'any', 'readRDS("a.rds")'],
  ['a.sas7bdat', 'any', 'read_sas'],
  ['a.mat', 'MATLAB 7.3 MAT-file', '-v7'],
])('%s is refused by name (%#)', async (name, content, cause) => {
  expect((await refusalOf(read(inMemory(content, name)))).message).toContain(cause);
});

test.each([
  ['a.libsvm', LIBSVM],
  ['a.arff', ARFF],
])('a damaged %s is read or refused', async (name, whole) => {
  const edit = fc.tuple(
    fc.nat(whole.length),
    fc.nat(3),
    fc.constantFrom(...`{ } : , ' \\ % # - 999 qid: \n ? `.split(' ')),
  );
  let accepted = 0;
  for (const edits of fc.sample(fc.array(edit, { maxLength: 3 }), { seed: 15, numRuns: 150 })) {
    const damaged = edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), whole);
    await read(inMemory(damaged, name)).then(
      () => accepted++,
      (error) => expect(error).toBeInstanceOf(Refusal),
    );
  }
  expect(accepted).toBeGreaterThan(30);
});
