export function tally<Key>(counts: Map<Key, number>, key: Key, count = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** Tallies a key under a column, unless that column has `most` keys already. */
export function tallyIn<Column, Key>(
  counts: Map<Column, Map<Key, number>>,
  column: Column,
  key: Key,
  count = 1,
  most = 2 ** 11,
): void {
  const own = counts.get(column) ?? new Map<Key, number>();
  if (own.size < most || own.has(key)) tally(own, key, count);
  counts.set(column, own);
}
