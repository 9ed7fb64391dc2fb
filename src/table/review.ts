import { type Notice, Refusal } from '../contract/notice';
import { counted, grouped } from '../contract/phrases';
import type { Reading } from '../contract/reading';
import type { Census } from './census';
import { sortClasses } from './class-order';
import { identifierAsClass } from './guess/label';
import { isMostlyEmpty } from './guess/profile';
import { planReading } from './look';
import {
  absentLabelNotices,
  droppedRowNotices,
  encodingNotices,
  spellingNotices,
  unusedColumnNotices,
} from './notices';
import type { Findings, Plan } from './plan';
import { problemsOf } from './problems';
import { EXCLUDED_CLASS } from './reasons';

const MOST_REASONS = 6;

function sum(counts: Iterable<number>): number {
  return [...counts].reduce((total, count) => total + count, 0);
}

function findingsOf({ features, files, options }: Plan, census: Census): Findings {
  const rows = census.rows - (census.dropped.get(EXCLUDED_CLASS) ?? 0);
  const sparse = new Map<string, boolean>();
  const asked = new Set([...(options.features ?? []), ...(options.include ?? [])]);
  for (const [feature, unusable] of census.gaps) {
    const { column, level } = features[feature];
    const gaps = unusable - (census.badCells.get(feature) ?? 0);
    if (level === undefined && !asked.has(column) && isMostlyEmpty(rows, gaps, unusable)) sparse.set(column, true);
  }
  for (const field of files[0].watched) {
    const name = files[0].names[field];
    if (2 * (census.watchedNumbers.get(name) ?? 0) >= census.rows) sparse.set(name, false);
  }
  const levels = new Map([...census.unseenLevels].map(([column, unseen]) => [column, [...unseen]]));
  return { sparse, levels, decimalCommas: census.decimalCommas > 0 };
}

/** Refuses what only the whole file shows: no usable row, or a class for nearly every row. */
function checkRows(plan: Plan, census: Census): void {
  const labelled = sum(census.labels.values());
  const distinct = census.labels.size;
  if (plan.label !== null && labelled >= 10 && distinct >= 0.85 * labelled) {
    const refusal = identifierAsClass(
      plan.label,
      `${grouped(distinct)} different values in its first ${counted(labelled, 'row')}`,
      false,
      [],
    );
    refusal.refused.setup = plan.setup;
    throw refusal;
  }
  if (labelled === 0 && sum(census.dropped.values()) > census.unlabelled) {
    const [{ message, place, remedies }] = droppedRowNotices(plan, census, droppedOf(census));
    throw new Refusal(`No row is left to analyze. ${message}`, { place, remedies, setup: plan.setup });
  }
}

/** A better plan, if the first pass overturned a guess. */
export async function revisePlan(plan: Plan, census: Census): Promise<Plan | null> {
  const findings = plan.tentative ? findingsOf(plan, census) : null;
  if (findings && (findings.sparse.size > 0 || findings.levels.size > 0 || findings.decimalCommas)) {
    const revised = await planReading(plan.inputs, plan.options, findings);
    if (revised.kind === 'rows') return revised;
  }
  checkRows(plan, census);
  return null;
}

/** The commonest reasons, then the rest as one. */
function droppedOf(census: Census): Reading['dropped'] {
  const all = [...census.dropped].map(([reason, count]) => ({ reason, count }));
  all.sort((a, b) => Number(b.reason === EXCLUDED_CLASS) - Number(a.reason === EXCLUDED_CLASS) || b.count - a.count);
  if (all.length <= MOST_REASONS + 1) return all;
  return [
    ...all.slice(0, MOST_REASONS),
    { reason: 'other gaps and bad cells', count: sum(all.slice(MOST_REASONS).map(({ count }) => count)) },
  ];
}

/** Accounts for every row and column of a pass. */
export function describeReading(plan: Plan, census: Census): { reading: Reading; notices: Notice[] } {
  const { rows, unlabelled, comments } = census;
  const dropped = droppedOf(census);
  const reading: Reading = {
    ...plan.setup,
    layout: [...plan.setup.layout, ...(comments > 0 ? [`${counted(comments, 'comment line')} among the data`] : [])],
    classNames: sortClasses(census.labels.keys()),
    rows,
    used: rows - unlabelled - sum(census.dropped.values()),
    unlabelled,
    dropped,
    problems: problemsOf(plan, census),
    problemCount: census.faultCount,
  };
  const notices = [
    ...plan.notices,
    ...encodingNotices(plan, census),
    ...spellingNotices(plan, census),
    ...absentLabelNotices(plan, census),
    ...droppedRowNotices(plan, census, dropped),
    ...unusedColumnNotices(plan),
  ];
  return { reading, notices };
}
