import { Refusal, type Notice } from '../../contract/notice';
import { listed } from '../../contract/phrases';
import type { ReadingOptions } from '../../contract/reading-options';
import { leaveOut } from '../diagnostics/assumptions';
import type { ReadStatistics } from '../diagnostics/statistics';
import { frequencyHeader, isCoordinateHeader, isYearHeader } from './header-words';
import { holdsYears } from './identifiers';
import { nearlyDeterminesClass } from './leaks';
import type { Profile } from './profile';

const MOST_REMEDIES = 3;

/** A column such as R's Freq, which says how many rows each row stands for. Where it may be a measurement, this asks. */
export function findFrequencies(
  profiles: Profile[],
  features: number[],
  options: ReadingOptions,
): { field: number; notice: Notice } | null {
  for (const field of features) {
    const column = profiles[field];
    const { name } = column;
    const header = !column.isWhole || column.statistics.least < 0 ? null : frequencyHeader(name);
    const isLast = field === profiles.length - 1;
    if (header === null || profiles.length < 3 || (header === 'likely' && !isLast)) continue;
    // Some rows of a table of frequencies are rare.
    const { least, most } = column.statistics;
    if (least > Math.max(3, most / 5) && !(header === 'sure' && isLast)) continue;
    const asFeature = { title: `"${name}" is a measurement`, options: { include: [...(options.include ?? []), name] } };
    const place = { column: name };
    if (header === 'sure' && isLast) {
      const message = `"${name}" was taken for frequencies: each row counts that many times.`;
      return { field, notice: { level: 'info', assumed: true, message, place, remedies: [asFeature] } };
    }
    throw new Refusal(`Column "${name}" could say how many times each row counts, or be a measurement. Say which.`, {
      question: `What is "${name}"?`,
      place,
      remedies: [{ title: `Each row counts "${name}" times`, options: { weights: name } }, asFeature],
    });
  }
  return null;
}

/** Names the features that may give the class away without measuring anything. */
export function doubtfulFeatureNotices(
  features: Profile[],
  pass: ReadStatistics | null,
  options: ReadingOptions,
): Notice[] {
  function notice(
    level: Notice['level'],
    test: (column: Profile) => boolean,
    say: (names: string, many: boolean) => string,
  ): Notice[] {
    const names = features.filter((column) => test(column)).map(({ name }) => name);
    if (names.length === 0) return [];
    const all = { title: `Leave out ${listed(names)}`, options: { ignore: [...(options.ignore ?? []), ...names] } };
    const each = names.length > 1 && names.length <= MOST_REMEDIES ? names.map((name) => leaveOut(options, name)) : [];
    return [
      {
        level,
        assumed: true,
        message: say(listed(names), names.length > 1),
        place: { column: names[0] },
        remedies: [all, ...each],
      },
    ];
  }
  const hasLatitude = features.some(({ name }) => /^lat$/i.test(name));
  return [
    ...notice(
      'warning',
      ({ name }) => pass?.columns.has(name) === true && nearlyDeterminesClass(pass.columns.get(name)!),
      (names, many) =>
        `${names} ${many ? 'each have few values and' : 'has few values and'} all but ${many ? 'determine' : 'determines'} the class. A column that was derived from the class should be left out.`,
    ),
    ...notice(
      'info',
      (column) =>
        holdsYears(column) ||
        isYearHeader(column.name) ||
        isCoordinateHeader(column.name) ||
        (hasLatitude && /^long$/i.test(column.name)),
      (names, many) =>
        `${names} ${many ? 'were used as measurements, though they seem' : 'was used as a measurement, though it seems'} to say when or where a row was taken.`,
    ),
  ];
}
