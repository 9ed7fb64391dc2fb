import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import type { Feature } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import type { Evidence } from '../plan';
import { cleanText } from '../values/cells';
import { naIsValue } from '../values/labels';
import { sortClasses } from '../values/natural-order';
import { parseNumber } from '../values/numbers';
import type { Profile } from './profile';
import { statedUnit } from './units';

/** A column's features: itself if numeric, otherwise one for each level but the first. */
export function featuresOf(column: Profile, { levels: unseen, cells }: Evidence, declared: number[]): Feature[] {
  const { name, kind } = column;
  if (kind === 'number' || kind === 'empty') {
    const { missing = declared, belowLimit } = cells.get(name) ?? {};
    const feature: Feature = { name, column: name };
    const unit = statedUnit(column);
    if (unit !== undefined) feature.unit = unit;
    if (missing.length > 0) feature.missing = missing;
    if (belowLimit !== undefined) feature.belowLimit = belowLimit;
    return [feature];
  }
  const { counts } = column;
  const place = { column: name };
  if (kind === 'date') throw new Refusal(`Column "${name}" holds dates, which cannot be a feature.`, { place });
  const hasNa = column.cells.some((cell) => cleanText(cell) === 'NA') && naIsValue(counts.keys());
  const levels = sortClasses(new Set([...counts.keys(), ...(unseen.get(name) ?? []), ...(hasNa ? ['NA'] : [])]));
  if (Math.max(levels.length, column.distinct) > LIMITS.classes || (column.isNearlyDistinct && column.filled >= 20)) {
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

/** The numbers among the codes that the user declares missing. */
export function declaredCodes({ missing = [], decimal }: ReadingOptions): number[] {
  return missing
    .map((code) => parseNumber(code, decimal === 'comma' ? ',' : '.'))
    .filter((code) => !Number.isNaN(code));
}
