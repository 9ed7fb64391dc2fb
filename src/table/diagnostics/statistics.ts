import { CAPS, LIMITS } from '../../contract/limits';
import type { DropCause, DroppedRows, RowFault } from '../../contract/reading';

/** Lines that stray quotes join into one row are reported, but that row is kept. */
export type FaultKind = RowFault | 'joined rows' | 'bad weight';

/** A cell or row that could not be used, before it is put into words. */
export interface Fault {
  kind: FaultKind;
  file: number;
  line: number;
  /** From 0; -1 for the row as a whole. */
  field: number;
  /** The cell, or a detail of the row. */
  text: string;
  characters?: [number, number];
}

/** Counters over some rows. The maps hold only what occurred. */
export interface ReadStatistics {
  rows: number;
  unlabelled: number;
  comments: number;
  /** One entry for each cause and column, under its phrase. */
  dropped: Map<string, DroppedRows>;
  /** Rows by class: those used, and those that the `classes` option leaves out. It stops growing past the limit. */
  labels: Map<string, number>;
  /** Rows by class that were dropped for a missing value. */
  lostLabels: Map<string, number>;
  /** Rows by class that are incomplete, whether dropped or not. */
  incompleteLabels: Map<string, number>;
  /** By feature, the rows with a missing value or a bad cell there. */
  unusable: Map<number, number>;
  /** By feature, those of them with a bad cell. */
  badCells: Map<number, number>;
  /** By column name, the numbers in a watched column. */
  watchedNumbers: Map<string, number>;
  /** By column name, the texts that are not among its levels. */
  unseenLevels: Map<string, Set<string>>;
  /** Numbers that can only be read with a decimal comma, where the plan has a point. */
  decimalCommas: number;
  /** Missing values are capped apart from other faults, so that many of them cannot hide one typing error. */
  missingFaults: Fault[];
  otherFaults: Fault[];
  /** The first weight that is no count of rows. */
  weightFaults: Fault[];
  faultCount: number;
}

const MOST_KEYS = LIMITS.classes + 1;

export function emptyStatistics(): ReadStatistics {
  return {
    rows: 0,
    unlabelled: 0,
    comments: 0,
    dropped: new Map(),
    labels: new Map(),
    lostLabels: new Map(),
    incompleteLabels: new Map(),
    unusable: new Map(),
    badCells: new Map(),
    watchedNumbers: new Map(),
    unseenLevels: new Map(),
    decimalCommas: 0,
    missingFaults: [],
    otherFaults: [],
    weightFaults: [],
    faultCount: 0,
  };
}

export function tally<Key>(counts: Map<Key, number>, key: Key, count = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

export function tallyLabel(counts: Map<string, number>, label: string, count = 1): void {
  if (counts.size < MOST_KEYS || counts.has(label)) tally(counts, label, count);
}

export function tallyDropped({ dropped }: ReadStatistics, cause: DropCause, reason: string, count = 1): void {
  const entry = dropped.get(reason);
  if (entry) entry.count += count;
  else dropped.set(reason, { cause, reason, count });
}

export function countRows(dropped: Iterable<DroppedRows>): number {
  return [...dropped].reduce((total, { count }) => total + count, 0);
}

export function noteLevel(statistics: ReadStatistics, column: string, level: string): void {
  const levels = statistics.unseenLevels.get(column) ?? new Set();
  if (levels.size < MOST_KEYS) statistics.unseenLevels.set(column, levels.add(level));
}

/** The list that keeps faults of this kind, or null once it is full. */
export function faultListFor(statistics: ReadStatistics, kind: FaultKind): Fault[] | null {
  if (kind === 'bad weight') return statistics.weightFaults.length === 0 ? statistics.weightFaults : null;
  const faults = kind === 'missing' ? statistics.missingFaults : statistics.otherFaults;
  return faults.length < CAPS.problems ? faults : null;
}

/** Adds a block's statistics to the total. Blocks come in file order. */
export function addStatistics(total: ReadStatistics, part: ReadStatistics, lineOffset: number): void {
  for (const key of ['rows', 'unlabelled', 'comments', 'decimalCommas', 'faultCount'] as const) total[key] += part[key];
  for (const { cause, reason, count } of part.dropped.values()) tallyDropped(total, cause, reason, count);
  for (const [name, count] of part.watchedNumbers) tally(total.watchedNumbers, name, count);
  for (const key of ['unusable', 'badCells'] as const) {
    for (const [feature, count] of part[key]) tally(total[key], feature, count);
  }
  for (const key of ['labels', 'lostLabels', 'incompleteLabels'] as const) {
    for (const [label, count] of part[key]) tallyLabel(total[key], label, count);
  }
  for (const [column, levels] of part.unseenLevels) for (const level of levels) noteLevel(total, column, level);
  for (const fault of [...part.missingFaults, ...part.otherFaults, ...part.weightFaults]) {
    faultListFor(total, fault.kind)?.push({ ...fault, line: fault.line + lineOffset });
  }
}
