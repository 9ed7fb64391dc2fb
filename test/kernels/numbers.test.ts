import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NumberText } from '../../src/kernels/numbers';

const text = new NumberText();

/** The numbers at the start of a line, and what is left of it. Digits lie all around, as in a window that is reused. */
function read(line, count, delimiter = ',', point = '.') {
  const bytes = Buffer.from(line);
  text
    .reserve(bytes.length + 100)
    .fill(55)
    .set([...bytes, 10], 40);
  const values = new Float64Array(count);
  const done = text.read(40, delimiter.charCodeAt(0), point.charCodeAt(0), values, 0, count);
  return { values: [...values.subarray(0, done)], rest: bytes.toString('utf8', text.at - 40), ended: text.ended };
}

function unitsApart(first, second) {
  const [a, b] = new BigInt64Array(Float64Array.of(first, second).buffer);
  return Math.abs(Number(a - b));
}

const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength, size: 'max' });
const decimal = (figures) =>
  fc.tuple(fc.constantFrom('', '-'), figures, fc.nat(30)).map(([minus, all, at]) => {
    const whole = Math.max(0, all.length - (at % 23));
    return `${minus}${all.slice(0, whole)}.${all.slice(whole)}`;
  });
const short = fc.oneof(digits(1, 4), digits(1, 15), decimal(digits(1, 15)));
const long = fc.oneof(digits(16, 32), decimal(digits(16, 31)));
const withExponent = fc
  .tuple(digits(1, 1), digits(0, 18), fc.constantFrom('e', 'E+', 'e-', 'e-0'), fc.nat(4))
  .map(([whole, fraction, letter, power]) => `${whole}.${fraction}${letter}${power}`);

test('numbers of up to 15 digits are exact, and others within one unit in the last place', () => {
  const field = fc.oneof(
    short.map((typed) => [typed, 0]),
    fc.oneof(long, withExponent).map((typed) => [typed, 1]),
  );
  const property = fc.property(fc.array(field, { minLength: 1, maxLength: 12 }), (fields) => {
    const { values, ended } = read(fields.map(([typed]) => typed).join(), fields.length);
    expect([values.length, ended]).toEqual([fields.length, true]);
    fields.forEach(([typed, allowed], at) =>
      expect(unitsApart(values[at], Number(typed))).toBeLessThanOrEqual(allowed),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 4000 });
});

test('long numbers with a sign and an exponent are within one unit in the last place, or are left alone', () => {
  const exponent = fc.oneof(
    fc.constant(''),
    fc.integer({ min: -12, max: 12 }).map((power) => `e${power}`),
  );
  const figures = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength });
  const parts = fc.tuple(fc.constantFrom('', '-'), figures(1, 8), fc.constant('.'), figures(8, 30), exponent);
  let taken = 0;
  const property = fc.property(parts, (each) => {
    const typed = each.join('');
    const { values } = read(typed, 1);
    taken += values.length;
    return values.length === 0 || unitsApart(values[0], Number(typed)) <= 1;
  });
  fc.assert(property, { seed: 2, numRuns: 5000 });
  expect(taken).toBeGreaterThan(4000);
});

test('many digits times a power of ten are never two units out', () => {
  const property = fc.property(digits(16, 30), fc.integer({ min: 1, max: 22 }), (figures, power) => {
    const typed = `${figures}e${power}`;
    return read(typed, 1).values.every((value) => unitsApart(value, Number(typed)) <= 1);
  });
  fc.assert(property, { seed: 4, numRuns: 10_000 });
});

test('a double that was written with 17 digits comes back the same', () => {
  const doubles = Array.from({ length: 5000 }, (_, at) => (2 + Math.sin(at)) * 10 ** ((at % 12) - 4));
  expect(read(doubles.map((value) => value.toPrecision(17)).join(), 5000).values).toEqual(doubles);
});

test("small doubles in numpy's format, with 18 decimals and an exponent, come back the same", () => {
  const doubles = Array.from({ length: 5000 }, (_, at) => (2 + Math.sin(at)) * 10 ** -(at % 26));
  expect(read(doubles.map((value) => value.toExponential(18)).join(), 5000).values).toEqual(doubles);
});

test('nothing is taken that is not a number', () => {
  const field = fc.tuple(digits(0, 20), fc.string({ unit: fc.constantFrom(...'0019..--+eE x:/é\t'), maxLength: 7 }));
  const property = fc.property(field, ([lead, tail]) => {
    const typed = lead + tail;
    const { values, rest } = read(`1,${typed},2`, 3);
    if (values.length === 1) return rest === `${typed},2`;
    const allowed = typed.length > 15 ? 1 : 0;
    return typed.trim() !== '' && unitsApart(values[1], Number(typed)) <= allowed && values[2] === 2;
  });
  fc.assert(property, { seed: 3, numRuns: 20_000 });
});

test.each([
  ['"1.5", 2 ,30%,"-4e1"', ',', '.', [1.5, 2, 30, -40], ''],
  ['"1,5",2,"3,25","4"', ',', ',', [1.5, 2, 3.25, 4], ''],
  ['1,5;2;-0,25;1.000', ';', ',', [1.5, 2, -0.25], '1.000'],
  ['  1.5     2  -3 4', ' ', '.', [1.5, 2, -3, 4], ''],
  ['1\t2.5\t\t4', '\t', '.', [1, 2.5], '\t4'],
  ['1,2,"3,000",4', ',', '.', [1, 2], '"3,000",4'],
  ['1,2,"3,4', ',', ',', [1, 2], '"3,4'],
  ['1,2,3,4,5', ',', '.', [1, 2, 3, 4], '5'],
  ['1,2\r\n3,4', ',', '.', [1, 2], '\r\n3,4'],
])('four numbers of %j', (line, delimiter, point, values, rest) => {
  expect(read(line, 4, delimiter, point)).toMatchObject({ values, rest });
});
