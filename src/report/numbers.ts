import { grouped } from '../contract/phrases';

/**
 * `number`: a measurement in any units. `unitless`: a score or a correlation, where a tiny value is as good as 0.
 * `statistic`: an F or a chi-square. `count`: 12,345. `percent`: 0.98 as 98.0%. `probability`: 0.7870. `p`: a p-value.
 */
export type NumberFormat = 'number' | 'unitless' | 'statistic' | 'count' | 'percent' | 'probability' | 'p';

const DIGITS = 6;
/** Below this, a p-value says no more than that it is tiny. */
const LEAST_P = 1e-15;

/** Six decimals near 1, never fewer than four significant digits, and an exponent at either extreme. */
function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return '0';
  if (size < 1e-3 || size >= 1e9) return value.toExponential(4);
  const wholeDigits = Math.max(1, Math.floor(Math.log10(size)) + 1);
  return value.toFixed(size < 100 ? DIGITS : Math.max(0, DIGITS + 1 - wholeDigits));
}

/** For a sentence: a few significant digits and no trailing zeros. */
export function formatBrief(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return Number(value.toPrecision(digits)).toExponential();
  return size >= 10 ** digits ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

/** One decimal, or as many as keep a share that is not all or nothing from reading as 100% or 0%. */
export function formatPercent(share: number): string {
  const margin = 100 * Math.min(Math.abs(share), Math.abs(1 - share));
  const decimals = margin > 1e-6 && margin < 0.1 ? Math.ceil(-Math.log10(margin)) : 1;
  return `${(100 * share).toFixed(decimals)}%`;
}

function formatP(p: number): string {
  if (p < LEAST_P) return `< ${LEAST_P}`;
  return p < 1e-4 ? p.toExponential(1) : p.toFixed(4);
}

const FORMATTERS: Record<NumberFormat, (value: number) => string> = {
  number: formatNumber,
  unitless: (value) => (Math.abs(value) < 1 ? Number(value.toFixed(DIGITS)).toFixed(DIGITS) : formatNumber(value)),
  statistic: (value) => (Math.abs(value) < 1e9 ? value.toFixed(3) : formatNumber(value)),
  // Degrees of freedom are counts, but for the approximate ones.
  count: (value) => (Number.isInteger(value) ? grouped(value) : value.toFixed(1)),
  percent: formatPercent,
  probability: (value) => value.toFixed(4),
  p: formatP,
};

/** A cell as it is shown. */
export function formatCell(cell: string | number | null, format: NumberFormat | 'text'): string {
  if (cell === null) return '';
  return typeof cell === 'string' || format === 'text' ? String(cell) : FORMATTERS[format](cell);
}
