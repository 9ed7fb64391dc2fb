import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatBrief, formatCell } from '../../src/report/numbers';

test.each([
  [7.6254149, 'number', '7.625415'],
  [-0.8293776, 'number', '-0.829378'],
  [4201.7543, 'number', '4201.754'],
  [1.5e-12, 'number', '1.5000e-12'],
  [-2.5e12, 'number', '-2.5000e+12'],
  [-0, 'number', '0'],
  [-3e-17, 'unitless', '0.000000'],
  [146.66325, 'statistic', '146.663'],
  [1234567, 'count', '1,234,567'],
  [0.98, 'percent', '98.0%'],
  [1, 'percent', '100.0%'],
  [0.99996, 'percent', '99.996%'],
  [0.0002, 'percent', '0.02%'],
  [0.0321, 'p', '0.0321'],
  [3.2e-7, 'p', '3.2e-7'],
  [0, 'p', '< 1e-15'],
  [null, 'number', ''],
])('%s as a %s reads "%s"', (value, format, text) => {
  expect(formatCell(value, format)).toBe(text);
});

test('from 1e-12 to 1e12, a number is short and keeps four significant digits', () => {
  const number = fc.tuple(fc.double({ min: 1, max: 10, noNaN: true }), fc.integer({ min: -12, max: 12 }), fc.boolean());
  const property = fc.property(number, ([mantissa, exponent, negative]) => {
    const value = (negative ? -mantissa : mantissa) * 10 ** exponent;
    for (const text of [formatCell(value, 'number'), formatBrief(value)]) {
      expect(text.length).toBeLessThanOrEqual(11);
      expect(Math.abs(Number(text) / value - 1)).toBeLessThanOrEqual(5.01e-4);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
