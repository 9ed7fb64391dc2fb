import type { Notice } from '../../contract/notice';
import { listed } from '../../contract/phrases';
import type { Column, Feature } from '../../contract/reading';
import type { LeftOut } from '../../lda/screening';
import type { Dataset } from '../data/dataset';

/** Beyond this many, features that follow from others share one notice. */
const MOST_SEPARATE = 5;

function reasonOf(features: Feature[], { cause, others }: LeftOut): string {
  const names = listed(others.map((other) => features[other].name));
  if (cause === 'constant') return 'constant';
  if (cause === 'out of range') return 'too large or too small to square';
  if (cause === 'collinear') return `a linear combination of ${names}`;
  return others.length > 0 ? `restates the class together with ${names}` : 'restates the class';
}

export function leftOutNotices(features: Feature[], leftOut: LeftOut[]): Notice[] {
  const notices: Notice[] = [];
  function report(level: Notice['level'], entries: LeftOut[], singular: string, plural: string): void {
    if (entries.length === 0) return;
    const names = listed(entries.map(({ feature }) => features[feature].name));
    const message =
      entries.length === 1
        ? `Column ${names} ${singular}, so it was left out.`
        : `Columns ${names} ${plural}, so they were left out.`;
    notices.push({ level, message, place: { column: features[entries[0].feature].column } });
  }
  const having = (cause: LeftOut['cause'], combined: boolean): LeftOut[] =>
    leftOut.filter((each) => each.cause === cause && each.others.length > 0 === combined);
  const restating = 'constant within each class but different between them';
  report(
    'warning',
    having('restates class', false),
    `restates the class: it is ${restating}`,
    `restate the class: they are ${restating}`,
  );
  const extreme = 'numbers beyond 1e135 or all below 1e-135 in size, too extreme to square';
  report('warning', having('out of range', false), `holds ${extreme}`, `hold ${extreme}`);
  report('info', having('constant', false), 'is constant', 'are constant');
  const [combined, collinear] = [having('restates class', true), having('collinear', true)];
  for (const entry of combined.slice(0, MOST_SEPARATE))
    report('warning', [entry], `${reasonOf(features, entry)}: a combination of them is ${restating}`, '');
  report(
    'warning',
    combined.slice(MOST_SEPARATE),
    'restates the class together with earlier ones',
    'restate the class together with earlier ones',
  );
  for (const entry of collinear.slice(0, MOST_SEPARATE)) report('info', [entry], `is ${reasonOf(features, entry)}`, '');
  report(
    'info',
    collinear.slice(MOST_SEPARATE),
    'is a linear combination of earlier ones',
    'are linear combinations of earlier ones',
  );
  return notices;
}

/** The columns with the fit's own reasons added. A dummy-coded column stays a feature while any of its levels does. */
export function columnsAfterFit({ reading, features }: Dataset, needed: number[], leftOut: LeftOut[]): Column[] {
  const used = new Set(needed.map((feature) => features[feature].column));
  const entries = new Map(leftOut.map((entry) => [features[entry.feature].column, entry]));
  const offered = new Set(features.map(({ column }) => column));
  return reading.columns.map((column) => {
    if (column.role !== 'feature' || !offered.has(column.name) || used.has(column.name)) return column;
    const entry = entries.get(column.name);
    return {
      ...column,
      role: 'unused',
      cause: entry?.cause ?? 'not selected',
      reason: entry ? reasonOf(features, entry) : 'not selected',
    };
  });
}
