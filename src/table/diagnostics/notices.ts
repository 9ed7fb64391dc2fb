import type { Notice, Remedy } from '../../contract/notice';
import { counted, grouped, listed } from '../../contract/phrases';
import type { Column } from '../../contract/reading';
import type { ReadStatistics } from './statistics';
import { BY_CHOICE, EMPTY, MOSTLY_EMPTY, TEXT } from '../infer/roles';
import { PLAIN_NUMBER } from '../values/numbers';
import type { Plan } from '../plan';
import { problemOf } from './problems';
import { EXCLUDED_CLASS, TOTALS_ROW } from './reasons';
import { UNDECODED } from '../text/decode';

const MOST_REMEDIES = 4;
const MOST_SPELLINGS = 10;
/** Losing more than this share of the rows deserves a warning. */
const MANY_ROWS = 0.1;
const ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  shift_jis: 'Japanese',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean, CP949',
};

export function unusedColumnNotices({ setup, options }: Plan): Notice[] {
  const byReason = new Map<string, Column[]>();
  for (const column of setup.columns) {
    const { reason } = column;
    if (reason === undefined || reason === BY_CHOICE || options.features) continue;
    byReason
      .set(reason, byReason.get(reason) ?? [])
      .get(reason)!
      .push(column);
  }
  return [...byReason].map(([reason, columns]) => {
    const usable = columns.filter(({ kind }) => (kind === 'number' && reason !== EMPTY) || reason === TEXT);
    const names = listed(columns.map(({ name }) => name));
    return {
      level: reason === MOSTLY_EMPTY ? 'warning' : 'info',
      message: `${columns.length > 1 ? `Columns ${names} were` : `Column ${names} was`} left out (${reason}).`,
      place: { column: columns[0].name },
      remedies: usable
        .slice(0, MOST_REMEDIES)
        .map(({ name }) => ({ title: `Use "${name}"`, options: { include: [...(options.include ?? []), name] } })),
    };
  });
}

/** Leaving out the columns that cost the most rows. */
function gapRemedies({ features, options }: Plan, { gaps }: ReadStatistics): Remedy[] {
  if (features.length < 2) return [];
  const worst = [...gaps].sort((a, b) => b[1] - a[1]).map(([feature]) => features[feature].column);
  return [...new Set(worst)]
    .slice(0, 2)
    .map((column) => ({ title: `Leave out "${column}"`, options: { ignore: [...(options.ignore ?? []), column] } }));
}

export function droppedRowNotices(plan: Plan, statistics: ReadStatistics, dropped: { reason: string; count: number }[]): Notice[] {
  const notices: Notice[] = [];
  const faulty = dropped.filter(({ reason }) => reason !== EXCLUDED_CLASS);
  const count = faulty.reduce((sum, each) => sum + each.count, 0);
  const swallowed = statistics.otherFaults.find(({ kind }) => kind === 'swallowed');
  if (swallowed) notices.push({ level: 'warning', ...problemOf(plan, swallowed) });
  if (count === 0) return notices;

  const typo = statistics.otherFaults.find(({ kind }) => kind !== 'swallowed');
  const fault = typo ?? statistics.gapFaults[0];
  const first = fault && problemOf(plan, fault);
  const reasons = faulty
    .map(({ reason, count }) => (faulty.length > 1 ? `${reason} (${grouped(count)})` : reason))
    .join('; ');
  const summary = `${grouped(count)} of ${counted(statistics.rows, 'row')} ${count === 1 ? 'was' : 'were'} left out: ${reasons}.`;
  const onlyTotals = faulty.every(({ reason }) => reason === TOTALS_ROW);
  notices.push({
    level: !onlyTotals && (typo || count > MANY_ROWS * statistics.rows) ? 'warning' : 'info',
    message: !first ? summary : count === 1 ? first.message : `${summary} For one, ${first.message}`,
    place: first?.place,
    remedies: gapRemedies(plan, statistics),
  });
  const lost = [...statistics.lostLabels.keys()].filter((label) => !statistics.labels.has(label));
  if (lost.length > 0) {
    const message = `Every row of ${lost.length > 1 ? 'classes' : 'class'} ${listed(lost)} has a gap, so the analysis goes without.`;
    notices.push({ level: 'warning', message, place: { class: lost[0] }, remedies: gapRemedies(plan, statistics) });
  }
  return notices;
}

function spellingKey(label: string): string {
  const plain = label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[.,;]$/, '')
    .replace(/[\s_]+/g, ' ');
  return PLAIN_NUMBER.test(plain) ? String(Number(plain)) : plain;
}

/** Classes that may be one class typed in two ways. They are never merged unasked: AA, Aa and aa are genotypes. */
export function spellingNotices({ options }: Plan, { labels }: ReadStatistics): Notice[] {
  const commonest = new Map<string, string>();
  const notices: Notice[] = [];
  for (const [from, count] of [...labels].sort((a, b) => b[1] - a[1])) {
    const key = spellingKey(from);
    const to = commonest.get(key);
    if (to === undefined) commonest.set(key, from);
    else if (key.length > 3 || 10 * count <= labels.get(to)! || (count === 1 && labels.get(to)! > 2)) {
      notices.push({
        level: 'warning',
        message:
          `The classes "${to}" (${counted(labels.get(to)!, 'row')}) and "${from}" (${counted(count, 'row')}) differ only ` +
          'in letter case or punctuation, and were kept apart. Merge them if they are one class.',
        place: { class: from },
        remedies: [
          { title: `Merge "${from}" into "${to}"`, options: { merge: [...(options.merge ?? []), { from, to }] } },
        ],
      });
    }
  }
  return notices.slice(0, MOST_SPELLINGS);
}

export function encodingNotices({ setup, features }: Plan, { labels }: ReadStatistics): Notice[] {
  const levels = features.flatMap(({ level }) => level ?? []);
  const garbled = [...labels.keys(), ...setup.columns.map(({ name }) => name), ...levels].find((text) =>
    text.includes('\ufffd'),
  );
  if (garbled === undefined) return [];
  const cause = UNDECODED.test(garbled)
    ? 'The file is not in the UTF-8 encoding'
    : 'The text was read or saved in the wrong encoding';
  const remedies = Object.entries(ENCODINGS).map(([encoding, script]) => ({
    title: `Read as ${encoding} (${script})`,
    options: { encoding },
  }));
  const message = `${cause}, so names such as "${garbled}" are garbled. The numbers are not affected. Choose the file's encoding.`;
  return [{ level: 'warning', message, remedies }];
}

/** Labels that the options name and the file does not have. */
export function absentLabelNotices(
  { labelRules: { only, unknown } }: Plan,
  { labels, lostLabels, unlabelled }: ReadStatistics,
): Notice[] {
  const absent = [...(only ?? []), ...(unlabelled === 0 ? unknown : [])].filter(
    (label) => !labels.has(label) && !lostLabels.has(label),
  );
  return absent.length === 0 ? [] : [{ level: 'warning', message: `No row has the class ${listed(absent)}.` }];
}
