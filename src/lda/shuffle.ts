/** Scrambles two 32-bit numbers into one, with MurmurHash3's finalizer. */
export function mix(seed: number, value: number): number {
  let hash = Math.imul(seed, 0x9e3779b1) + value + 0x7f4a7c15;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

const ROUNDS = 8;

/**
 * Where `index` lands in a seeded shuffle of `count` things, with no table, so that any thread can place any row.
 * A Feistel network shuffles the next power of four, and is applied again until the result is in range.
 */
export function shuffledPlace(seed: number, index: number, count: number): number {
  const bits = Math.max(2, (33 - Math.clz32(count - 1)) >> 1);
  const mask = (1 << bits) - 1;
  let place = index;
  do {
    let high = place >>> bits;
    let low = place & mask;
    for (let round = 0; round < ROUNDS; round++) {
      const next = (high + mix(seed + round, low)) & mask;
      high = low;
      low = next;
    }
    place = ((high << bits) | low) >>> 0;
  } while (place >= count);
  return place;
}

export function shuffled<Item>(seed: number, items: readonly Item[]): Item[] {
  return items.map((_, index) => items[shuffledPlace(seed, index, items.length)]);
}

/** A seeded whole number from 0 up to `count`. */
export function drawn(seed: number, index: number, count: number): number {
  return Math.floor(((mix(seed, index) >>> 0) / 2 ** 32) * count);
}

/** At most `most` of the indices up to `count`, evenly spaced. */
export function evenlySpaced(count: number, most: number): number[] {
  const size = Math.min(count, most);
  return Array.from({ length: size }, (_, place) => Math.floor((place * count) / size));
}

/** Fisher and Yates's shuffle, in place. */
export function shuffleInPlace(seed: number, values: Int32Array): void {
  for (let last = values.length - 1; last > 0; last--) {
    const other = drawn(seed, last, last + 1);
    const value = values[other];
    values[other] = values[last];
    values[last] = value;
  }
}
