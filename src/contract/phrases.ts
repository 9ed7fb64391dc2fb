const MOST_NAMES = 8;

/** 12345 as "12,345". */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** The first few names in quotes: '"a", "b" and 12 more'. */
export function listed(names: readonly string[]): string {
  const parts = names.slice(0, MOST_NAMES).map((name) => `"${name}"`);
  if (names.length > MOST_NAMES) parts.push(`${grouped(names.length - MOST_NAMES)} more`);
  const last = parts.pop() ?? '';
  return parts.length > 0 ? `${parts.join(', ')} and ${last}` : last;
}

/** "LD1" for the axis at 0. */
export function axisName(axis: number): string {
  return `LD${axis + 1}`;
}
