import { PLAIN_NUMBER } from '../../contract/cell-patterns';
import type { Notice, Remedy } from '../../contract/notice';
import { counted, grouped, listed } from '../../contract/phrases';
import type { Column, ColumnCause, DroppedRows } from '../../contract/reading';
import { isFoldHeader, isTelling } from '../infer/header-words';
import type { Plan } from '../plan';
import { UNDECODED } from '../text/decode';
import { leaveOut } from './assumptions';
import { problemOf } from './problems';
import { countRows, type ReadStatistics } from './statistics';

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

/** Numbers that were left out for how they look, where neither a header nor the first place bears that out. */
function isGuess({ name, kind, cause }: Column, isFirst: boolean): boolean {
  if (kind !== 'number' || isTelling(name) || isFoldHeader(name)) return false;
  if (cause === 'running number' || cause === 'row numbers') return !isFirst;
  return ['ordered numbers', 'long numbers', 'fold', 'dates', 'restates class'].includes(cause!);
}

export function unusedColumnNotices({ setup, options }: Plan): Notice[] {
  const byCause = new Map<ColumnCause, Column[]>();
  for (const column of setup.columns) {
    const { cause } = column;
    if (cause === undefined || cause === 'by choice' || options.features) continue;
    if (!byCause.has(cause)) byCause.set(cause, []);
    byCause.get(cause)!.push(column);
  }
  return [...byCause].map(([cause, columns]) => {
    const [{ reason }] = columns;
    const usable = columns.filter(
      ({ kind }) =>
        (kind === 'number' && cause !== 'empty') || cause === 'text' || (cause === 'annotation' && kind === 'text'),
    );
    const names = listed(columns.map(({ name }) => name));
    return {
      level: cause === 'mostly empty' || cause === 'restates class' ? 'warning' : 'info',
      ...(columns.some((column) => isGuess(column, column === setup.columns[0])) && { assumed: true }),
      message: `${columns.length > 1 ? `Columns ${names} were` : `Column ${names} was`} left out (${reason}).`,
      place: { column: columns[0].name },
      remedies: usable
        .slice(0, MOST_REMEDIES)
        .map(({ name }) => ({ title: `Use "${name}"`, options: { include: [...(options.include ?? []), name] } })),
    };
  });
}

/** Leaving out the columns that cost the most rows. */
function missingRemedies({ features, options }: Plan, { unusable }: ReadStatistics): Remedy[] {
  if (features.length < 2) return [];
  const worst = [...unusable].sort((a, b) => b[1] - a[1]).map(([feature]) => features[feature].column);
  return [...new Set(worst)].slice(0, 2).map((column) => leaveOut(options, column));
}

export function droppedRowNotices(plan: Plan, statistics: ReadStatistics, dropped: DroppedRows[]): Notice[] {
  const notices: Notice[] = [];
  const faulty = dropped.filter(({ cause }) => cause !== 'excluded class' && cause !== 'totals');
  const count = countRows(faulty);
  const joined = statistics.otherFaults.find(({ kind }) => kind === 'joined rows');
  if (joined) notices.push({ level: 'warning', ...problemOf(plan, joined) });
  if (count === 0) return notices;

  const typo = statistics.otherFaults.find(({ kind }) => kind !== 'joined rows');
  const fault = typo ?? statistics.missingFaults[0];
  const first = fault && problemOf(plan, fault);
  const reasons = faulty
    .map(({ reason, count }) => (faulty.length > 1 ? `${reason} (${grouped(count)})` : reason))
    .join('; ');
  const summary = `${grouped(count)} of ${counted(statistics.rows, 'row')} ${count === 1 ? 'was' : 'were'} left out: ${reasons}.`;
  notices.push({
    level: typo || count > MANY_ROWS * statistics.rows ? 'warning' : 'info',
    message: !first ? summary : count === 1 ? first.message : `${summary} For one, ${first.message}`,
    place: first?.place,
    remedies: missingRemedies(plan, statistics),
  });
  const lost = [...statistics.lostLabels.keys()].filter((label) => !statistics.labels.has(label));
  if (lost.length > 0) {
    const message = `Every row of ${lost.length > 1 ? 'classes' : 'class'} ${listed(lost)} has a missing value or a bad cell, so ${lost.length > 1 ? 'they were' : 'it was'} left out.`;
    notices.push({
      level: 'warning',
      assumed: true,
      message,
      place: { class: lost[0] },
      remedies: missingRemedies(plan, statistics),
    });
  }
  return notices;
}

function likenessKey(label: string): string {
  const plain = label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[.,;]$/, '')
    .replace(/[\s_]+/g, ' ');
  return PLAIN_NUMBER.test(plain) ? String(Number(plain)) : plain;
}

/** Classes that may be one class typed in two ways, but not so surely that they were merged. */
export function spellingNotices({ options }: Plan, { labels }: ReadStatistics): Notice[] {
  if (options.asTyped?.includes('labels')) return [];
  const commonest = new Map<string, string>();
  const notices: Notice[] = [];
  for (const [from, count] of [...labels].sort((a, b) => b[1] - a[1])) {
    const key = likenessKey(from);
    const to = commonest.get(key);
    if (to === undefined) commonest.set(key, from);
    else if (
      (key.length > 3 && from.toLowerCase() !== to.toLowerCase()) ||
      10 * count <= labels.get(to)! ||
      (count === 1 && labels.get(to)! > 2)
    ) {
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
