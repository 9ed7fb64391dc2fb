import { isDeepStrictEqual } from 'node:util';
import { CAPS } from '../../contract/limits';
import { Refusal, type Notice } from '../../contract/notice';
import { counted, grouped } from '../../contract/phrases';
import type { DroppedRows, ReadReport } from '../../contract/reading';
import { sum } from '../../kernels/dense';
import { identifierAsClass } from '../infer/label';
import type { Plan } from '../plan';
import { classOf } from '../values/labels';
import { sortClasses } from '../values/natural-order';
import { assumptionNotices } from './assumptions';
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

function isExcluded({ cause }: DroppedRows): boolean {
  return cause === 'excluded class';
}

/** Refuses what only the whole file shows: no usable row, or a class for nearly every row. */
function checkRows(plan: Plan, statistics: ReadStatistics): void {
  if (statistics.weightFaults.length > 0) {
    const { message, place } = problemOf(plan, statistics.weightFaults[0]);
    throw new Refusal(message, { place, setup: plan.setup });
  }
  const labelled = sum([...statistics.labels.values()]);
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

/** All that decides what a pass makes of the files. */
function effectOf({ features, labelRules, files, label, group, weights }: Plan): unknown {
  const fields = files.map(({ slots, idField, decimal, otherDecimal, summaryMarks }) => [
    slots.length,
    idField,
    decimal,
    otherDecimal,
    summaryMarks,
  ]);
  return [label, group, weights, labelRules, fields, JSON.stringify(features)];
}

/** A better plan, if the pass overturned a guess. Otherwise the plan stands, and takes on what the pass has to say. */
export function verifyPlan(plan: Plan, statistics: ReadStatistics): Plan | null {
  const { requested, options } = plan;
  const revised = { ...(plan.revise?.(statistics) ?? plan), requested, options };
  if (!isDeepStrictEqual(effectOf(plan), effectOf(revised))) return revised;
  const { setup, notices } = revised;
  const mayFill = !plan.keepsIncomplete && plan.options.incomplete !== 'drop';
  if (mayFill && hasTooFewComplete(statistics)) return { ...revised, keepsIncomplete: true, revise: undefined };
  Object.assign(plan, { setup, notices, revise: undefined });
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

function mergesOf({ label, labelRules, files }: Plan, { columns }: ReadStatistics): ReadReport['merges'] {
  const typed =
    label === null ? files.flatMap(({ className }) => className ?? []) : (columns.get(label)?.values.keys() ?? []);
  return sortClasses(new Set(typed)).flatMap((from) => {
    const to = classOf(from, labelRules);
    return to === null || to === from ? [] : [{ from, to }];
  });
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
    incomplete: { rows: sum([...statistics.incompleteLabels.values()]), filled: plan.keepsIncomplete },
    merges: mergesOf(plan, statistics),
    skippedLines: [...plan.skippedLines, ...statistics.skippedLines.map((line) => problemOf(plan, line))].slice(
      0,
      CAPS.problems,
    ),
    problems: problemsOf(plan, statistics),
    problemCount: statistics.faultCount,
  };
  const notices = [
    ...plan.notices,
    ...assumptionNotices(plan, statistics),
    ...encodingNotices(plan, statistics),
    ...spellingNotices(plan, statistics),
    ...absentLabelNotices(plan, statistics),
    ...droppedRowNotices(plan, statistics, dropped),
    ...unusedColumnNotices(plan),
  ];
  return { reading, notices };
}
