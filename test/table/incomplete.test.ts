import { describe, expect, it } from 'vitest';
import { read, refusalOf } from './reader';

describe('incomplete rows', () => {
  const fewGaps = 'x,y,class\n1.5,2,a\n2.5,,a\n3.5,1,a\n4.5,7,b\n5.5,3,b\n6.5,,?\n,,b\n';

  it('drops them while half of each class is complete, but keeps their values and every unknown', async () => {
    const { rows, reading } = await read(fewGaps);
    expect(rows[1]).toMatchObject({ values: [2.5, NaN], incomplete: true, dropped: 'a missing value in "y"' });
    expect(rows[5]).toMatchObject({ values: [6.5, NaN], incomplete: true, dropped: null });
    expect(rows[6].incomplete).toBe(false);
    expect(reading).toMatchObject({ used: 4, unlabelled: 1, incomplete: { rows: 1, filled: false } });
  });

  it('keeps them when asked, but not a row without any value', async () => {
    const { reading } = await read(fewGaps, { incomplete: 'fill' });
    expect(reading).toMatchObject({ used: 5, dropped: [{ count: 1 }], incomplete: { rows: 1, filled: true } });
  });

  it('keeps them where a class has fewer than half of its rows complete, unless told to drop', async () => {
    const text = 'x,y,class\n1.5,2,a\n2.5,,a\n,1,a\n4.5,7,b\n5.5,3,b\n';
    const { reading, notices } = await read(text);
    expect(reading).toMatchObject({ used: 5, problemCount: 0, incomplete: { rows: 2, filled: true } });
    expect(notices).toMatchObject([{ assumed: true, remedies: [{ options: { incomplete: 'drop' } }] }]);
    expect((await read(text, { incomplete: 'drop' })).reading.used).toBe(3);
  });

  it('makes every dummy of a missing category NaN', async () => {
    const { rows } = await read('x,site,class\n1.5,p,a\n2.5,q,a\n3.5,r,b\n4.5,,b\n', { include: ['site'] });
    expect(rows[3].values).toEqual([4.5, NaN, NaN]);
  });
});

describe('frequency weights', () => {
  const weighted = (weight) => `x,w,class\n1.5,2,a\n2.5,0,a\n3.5,${weight},b\n4.5,7,b\n`;

  it('are no feature', async () => {
    const { rows, features } = await read(weighted(3), { weights: 'w' });
    expect(features).toEqual(['x']);
    expect(rows.map(({ weight }) => weight)).toEqual([2, 0, 3, 7]);
  });

  it.each(['-1', '1.5', 'many'])('refuse %s by its line', async (weight) => {
    const { message } = await refusalOf(read(weighted(weight), { weights: 'w' }));
    expect(message).toContain(`line 4, column "w": "${weight}" cannot be a frequency weight`);
  });

  it('drop a row that has none', async () => {
    expect((await read(weighted(''), { weights: 'w' })).rows[2].dropped).toBe('a missing value in "w"');
  });
});
