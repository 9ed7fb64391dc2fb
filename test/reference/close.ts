/** Below this share of the largest value in its list, a number is compared absolutely. */
const NEGLIGIBLE = 1e-6;

/**
 * Where `actual` differs from `expected`, as "path: actual, not expected". Fields that `expected` lacks are
 * ignored. Numbers agree to a relative tolerance, so a p-value of 1e-80 is checked as closely as one of 0.5.
 */
export function differences(actual, expected, tolerance = 1e-7, path = '', floor = 0): string[] {
  const mismatch = [`${path}: ${JSON.stringify(actual)?.slice(0, 200)}, not ${JSON.stringify(expected).slice(0, 200)}`];
  if (typeof expected === 'number') {
    const close = Math.abs(actual - expected) <= tolerance * Math.max(Math.abs(expected), floor, 1e-290);
    return typeof actual === 'number' && close ? [] : mismatch;
  }
  if (typeof expected !== 'object' || expected === null) return actual === expected ? [] : mismatch;
  if (typeof actual !== 'object' || actual === null) return mismatch;
  if (Array.isArray(expected) && actual.length !== expected.length) return mismatch;
  const sizes = Array.isArray(expected) && !/\.(p|typicality)$/.test(path) ? expected.filter(Number.isFinite) : [];
  const least = NEGLIGIBLE * Math.max(0, ...sizes.map(Math.abs));
  return Object.keys(expected).flatMap((key) =>
    differences(actual[key], expected[key], tolerance, `${path}.${key}`, least),
  );
}
