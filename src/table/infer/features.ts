import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import type { Feature } from '../../contract/reading';
import { cleanText } from '../values/cells';
import { naIsValue } from '../values/labels';
import { sortClasses } from '../values/natural-order';
import type { Profile } from './profile';

/** A column's features: itself if numeric, otherwise one for each level but the first. */
export function featuresOf(column: Profile, moreLevels: string[] = []): Feature[] {
  const { name, kind } = column;
  if (kind === 'number' || kind === 'empty') return [{ name, column: name }];
  const { counts } = column;
  const place = { column: name };
  if (kind === 'date') throw new Refusal(`Column "${name}" holds dates, which cannot be a feature.`, { place });
  const hasNa = column.cells.some((cell) => cleanText(cell) === 'NA') && naIsValue(counts.keys());
  const levels = sortClasses(new Set([...counts.keys(), ...moreLevels, ...(hasNa ? ['NA'] : [])]));
  if (levels.length > LIMITS.classes || (column.isNearlyDistinct && column.filled >= 20)) {
    throw new Refusal(
      `Column "${name}" has ${grouped(levels.length)} or more different texts, too many to code as a feature.`,
      { place },
    );
  }
  // A lone level gives a constant feature, which is then left out by name like any other.
  return levels
    .slice(levels.length > 1 ? 1 : 0)
    .map((level) => ({ name: `${name}=${level}`, column: name, level, levels }));
}
