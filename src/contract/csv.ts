/** A spreadsheet runs a cell that starts with one of these as a formula. */
const FORMULA_START = /^[=+\-@\t\r]/;
const SIGNED_NUMBER = /^[+-](?:[\d.,]+(?:e[+-]?\d+)?%?)?$/i;

/** A text as one CSV field that a spreadsheet shows as text. Signed numbers stay numbers. */
export function csvCell(text: string): string {
  const safe = FORMULA_START.test(text.replace(/^ +/, '')) && !SIGNED_NUMBER.test(text.trim()) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
