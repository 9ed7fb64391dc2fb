import { expect, test } from 'vitest';
import { naturalKey } from '../../src/table/values/natural-order';

test('keys rise in natural order, with digits by value and before text', () => {
  const long = '9'.repeat(20);
  const names = ['', '2', '10', 'a', 'a0', 'a2', 'a2b', 'A10', `a${long}8`, `a${long}9`, 'a b', 'ab', 'é', 'f'];
  const keys = names.map(naturalKey);
  expect(keys.toSorted()).toEqual(keys);
  expect(new Set(keys).size).toBe(names.length);
});

test('case, accents and leading zeros do not change a key', () => {
  expect(naturalKey('É007')).toBe(naturalKey('e7'));
});
