import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import { cleanText } from '../values/cells';
import { uniqueNames } from '../values/names';
import { stack, type StackedTable } from './stack';

/** The table with a column for each key of its records that the sample lacked; null if there is none to add. */
export function withLateKeys(table: StackedTable, keys: string[]): StackedTable | null {
  if (keys.length === 0) return null;
  if (table.names.length + keys.length > LIMITS.columns)
    throw new Refusal(
      `The records of ${table.title} have more than ${grouped(LIMITS.columns)} different keys, which is the limit on columns.`,
    );
  const previews = table.previews.map((preview) => {
    const { storage, sample } = preview;
    if (!('keys' in storage)) return preview;
    const known = new Set(storage.keys as string[]);
    const added = keys.filter((key) => !known.has(key));
    const header = [...(preview.header ?? preview.names), ...added.map(cleanText)];
    return {
      ...preview,
      names: uniqueNames(header, header.length),
      header: preview.header && header,
      sample: sample.map((row) => [...row, ...added.map(() => null)]),
      storage: { ...storage, keys: [...known, ...added] },
    };
  });
  return stack(previews, table.unshared);
}
