import type { Input } from '../../contract/reading';
import type { Stamp } from './bytes';

/** Remembers what was parsed from the latest file on disk, for as long as that file stays the same. */
export function keepingLatest<T>(parse: (input: Input, stamp: Stamp) => Promise<T>): typeof parse {
  let latest: { key: string; parsed: T } | undefined;
  return async (input, stamp) => {
    const key = 'path' in input ? JSON.stringify([input.path, stamp]) : null;
    if (latest?.key === key) return latest.parsed;
    latest = undefined;
    const parsed = await parse(input, stamp);
    if (key !== null) latest = { key, parsed };
    return parsed;
  };
}
