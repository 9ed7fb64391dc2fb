import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsvBytes } from '../../src/analysis/export/csv-bytes';

function written(value) {
  const out = new CsvBytes();
  out.numbers(Float64Array.of(value), 0, 1);
  return new TextDecoder().decode(out.take()).slice(1);
}

test('any finite number reads back to twelve significant digits', () => {
  const numbers = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.double({ min: -1e3, max: 1e3, noNaN: true }),
    fc.integer().map((n) => n / 997),
  );
  fc.assert(
    fc.property(numbers, (value) => Math.abs(Number(written(value)) - value) <= 5.01e-12 * Math.abs(value)),
    { seed: 1, numRuns: 5000 },
  );
});

test('round numbers are short', () => {
  expect([0, 1, -2.5, 100, 0.25, 0.9999999999999, 1e-120].map(written)).toEqual([
    '0',
    '1',
    '-2.5',
    '100',
    '0.25',
    '1',
    '1e-120',
  ]);
});
