import { type Notice, Refusal } from '../../contract/notice';
import { counted, grouped } from '../../contract/phrases';
import type { DroppedRows, ReadReport } from '../../contract/reading';
import { identifierAsClass } from '../infer/label';
import { planReading } from '../infer/plan-reading';
import { isMostlyEmpty } from '../infer/profile';
import type { Plan, PlanCorrections } from '../plan';
import { sortClasses } from '../values/natural-order';
import {
  absentLabelNotices,
  droppedRowNotices,
  encodingNotices,
  spellingNotices,
  unusedColumnNotices,
} from './notices';
import { problemOf, problemsOf } from './problems';
import { dropReason } from './reasons';
import { countRows, type ReadStatistics } from './statistics';

const MOST_REASONS = 6;

function sum(counts: Iterable<number>): number {
  return [...counts].reduce((total, count) => total + count, 0);
}

function isExcluded({ cause }: DroppedRows): boolean {
  return cause === 'excluded class';
}

function correctionsOf({ features, files, options }: Plan, statistics: ReadStatistics): PlanCorrections {
  const rows = statistics.rows - countRows([...statistics.dropped.values()].filter(isExcluded));
  const sparse = new Map<string, boolean>();
  const asked = new Set([...(options.features ?? []), ...(options.include ?? [])]);
  for (const [feature, unusable] of statistics.unusable) {
    const { column, level } = features[feature];
    const missing = unusable - (statistics.badCells.get(feature) ?? 0);
    if (level === undefined && !asked.has(column) && isMostlyEmpty(rows, missing, unusable)) sparse.set(column, true);
  }
  for (const field of files[0].watched) {
    const name = files[0].names[field];
    if (2 * (statistics.watchedNumbers.get(name) ?? 0) >= statistics.rows) sparse.set(name, false);
  }
  const levels = new Map([...statistics.unseenLevels].map(([column, unseen]) => [column, [...unseen]]));
  return { sparse, levels, decimalCommas: statistics.decimalCommas > 0 };
}

/** Refuses what only the whole file shows: no usable row, or a class for nearly every row. */
function checkRows(plan: Plan, statistics: ReadStatistics): void {
  if (statistics.weightFaults.length > 0) {
    const { message, place } = problemOf(plan, statistics.weightFaults[0]);
    throw new Refusal(message, { place, setup: plan.setup });
  }
  const labelled = sum(statistics.labels.values());
  const distinct = statistics.labels.size;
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
  if (labelled === 0 && countRows(statistics.dropped.values()) > statistics.unlabelled) {
    const [{ message, place, remedies }] = droppedRowNotices(plan, statistics, droppedOf(statistics));
    throw new Refusal(`No row is left to analyze. ${message}`, { place, remedies, setup: plan.setup });
  }
}

/** Whether fewer than half of some class's rows are complete. */
function hasTooFewComplete({ labels, incompleteLabels }: ReadStatistics): boolean {
  return [...incompleteLabels].some(([label, incomplete]) => incomplete > (labels.get(label) ?? 0));
}

/** A better plan, if the first pass overturned a guess. */
export async function verifyPlan(plan: Plan, statistics: ReadStatistics): Promise<Plan | null> {
  const corrections = plan.tentative ? correctionsOf(plan, statistics) : null;
  if (corrections && (corrections.sparse.size > 0 || corrections.levels.size > 0 || corrections.decimalCommas)) {
    const revised = await planReading(
      plan.requested?.map(({ input }) => input) ?? plan.inputs,
      plan.options,
      corrections,
    );
    if (revised.kind === 'rows') return revised;
  }
  const mayFill = !plan.keepsIncomplete && plan.options.incomplete !== 'drop';
  if (mayFill && hasTooFewComplete(statistics)) return { ...plan, keepsIncomplete: true, tentative: false };
  checkRows(plan, statistics);
  return null;
}

/** The commonest reasons, then the rest as one. */
function droppedOf(statistics: ReadStatistics): DroppedRows[] {
  const all = [...statistics.dropped.values()].map((entry) => ({ ...entry }));
  all.sort((a, b) => Number(isExcluded(b)) - Number(isExcluded(a)) || b.count - a.count);
  if (all.length <= MOST_REASONS + 1) return all;
  return [
    ...all.slice(0, MOST_REASONS),
    { cause: 'other', reason: dropReason('other'), count: countRows(all.slice(MOST_REASONS)) },
  ];
}

/** Accounts for every row and column of a pass. */
export function describeReading(plan: Plan, statistics: ReadStatistics): { reading: ReadReport; notices: Notice[] } {
  const { rows, unlabelled, comments } = statistics;
  const dropped = droppedOf(statistics);
  const reading: ReadReport = {
    ...plan.setup,
    layout: [...plan.setup.layout, ...(comments > 0 ? [`${counted(comments, 'comment line')} among the data`] : [])],
    classNames: sortClasses(statistics.labels.keys()),
    rows,
    used: rows - unlabelled - countRows(statistics.dropped.values()),
    unlabelled,
    dropped,
    incomplete: { rows: sum(statistics.incompleteLabels.values()), filled: plan.keepsIncomplete },
    problems: problemsOf(plan, statistics),
    problemCount: statistics.faultCount,
  };
  const notices = [
    ...plan.notices,
    ...encodingNotices(plan, statistics),
    ...spellingNotices(plan, statistics),
    ...absentLabelNotices(plan, statistics),
    ...droppedRowNotices(plan, statistics, dropped),
    ...unusedColumnNotices(plan),
  ];
  return { reading, notices };
}
