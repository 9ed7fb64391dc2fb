import { expect, test } from 'vitest';
import { planReading } from '../../src/table/infer/plan-reading';
import { inMemory, refusalOf } from './reader';

const HEADER = 'class,count,mean(x),mean(y),cov(x; x),cov(x; y),cov(y; y)';
const ROWS = '\nb,200,3,2.5,2,1,4\na,100,0,3,5,-1,2\n';
const plan = (content, options = {}) => planReading([inMemory(content)], options);

test.each([HEADER, 'Class,Count,Mean (x),mean( y ),var(x),"cov(y, x)",cov(y;y)'])(
  'class summaries are read under %s',
  async (header) => {
    expect(await plan(header + ROWS)).toMatchObject({
      kind: 'summaries',
      features: ['x', 'y'],
      classes: [
        {
          name: 'a',
          count: 100,
          mean: [0, 3],
          covariance: [
            [5, -1],
            [-1, 2],
          ],
        },
        {
          name: 'b',
          count: 200,
          mean: [3, 2.5],
          covariance: [
            [2, 1],
            [1, 4],
          ],
        },
      ],
    });
  },
);

test('a class of one row needs no covariances', async () => {
  expect((await plan(`${HEADER}${ROWS}c,1,7,8,,NaN,\n`)).classes[2]).toEqual({
    name: 'c',
    count: 1,
    mean: [7, 8],
    covariance: null,
  });
});

test('features and classes can be left out', async () => {
  expect((await plan(HEADER + ROWS, { ignore: ['x'], classes: ['b'] })).classes).toEqual([
    { name: 'b', count: 200, mean: [2.5], covariance: [[4]] },
  ]);
});

test.each([
  [HEADER.replace('cov(x; y)', 'other') + ROWS, 'no column "cov(x; y)"'],
  [HEADER.replace('count', 'size') + ROWS, 'no column "count"'],
  [`${HEADER}${ROWS}a,5,1,1,1,0,1\n`, 'more than one row'],
  [`${HEADER}${ROWS}c,5,1,,1,0,1\n`, 'a missing value in "mean(y)"'],
  [`${HEADER}${ROWS}c,5,1,1,-1,0,1\n`, 'negative variance'],
  [`${HEADER}${ROWS}c,5,1,1\n`, 'does not have its 7 fields'],
])('a faulty table is refused with the cause', async (content, cause) => {
  expect((await refusalOf(plan(content))).message).toContain(cause);
});
