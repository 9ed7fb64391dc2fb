import { CAPS, LIMITS } from '../../contract/limits';

export type FaultKind = 'gap' | 'number' | 'category' | 'width' | 'quote' | 'record' | 'swallowed';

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
  /** Rows by the reason for which they were dropped. */
  dropped: Map<string, number>;
  /** Rows by class: those used, and those that the `classes` option leaves out. It stops growing past the limit. */
  labels: Map<string, number>;
  /** Rows by class that were dropped for a gap. */
  lostLabels: Map<string, number>;
  /** By feature, the rows with a gap or a bad cell there. */
  gaps: Map<number, number>;
  /** By feature, those of them that hold something other than a gap. */
  badCells: Map<number, number>;
  /** By column name, the numbers in a watched column. */
  watchedNumbers: Map<string, number>;
  /** By column name, the texts that are not among its levels. */
  unseenLevels: Map<string, Set<string>>;
  /** Numbers that can only be read with a decimal comma, where the plan has a point. */
  decimalCommas: number;
  /** Gaps are capped apart from other faults, so that many gaps cannot hide one typing error. */
  gapFaults: Fault[];
  otherFaults: Fault[];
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
    gaps: new Map(),
    badCells: new Map(),
    watchedNumbers: new Map(),
    unseenLevels: new Map(),
    decimalCommas: 0,
    gapFaults: [],
    otherFaults: [],
    faultCount: 0,
  };
}

export function tally<Key>(counts: Map<Key, number>, key: Key, count = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

export function tallyLabel(counts: Map<string, number>, label: string, count = 1): void {
  if (counts.size < MOST_KEYS || counts.has(label)) tally(counts, label, count);
}

export function noteLevel(statistics: ReadStatistics, column: string, level: string): void {
  const levels = statistics.unseenLevels.get(column) ?? new Set();
  if (levels.size < MOST_KEYS) statistics.unseenLevels.set(column, levels.add(level));
}

/** The list that keeps faults of this kind, or null once it is full. */
export function roomFor(statistics: ReadStatistics, kind: FaultKind): Fault[] | null {
  const faults = kind === 'gap' ? statistics.gapFaults : statistics.otherFaults;
  return faults.length < CAPS.problems ? faults : null;
}

/** Adds a block's statistics to the total. Blocks come in file order. */
export function addStatistics(total: ReadStatistics, part: ReadStatistics, lineOffset: number): void {
  for (const key of ['rows', 'unlabelled', 'comments', 'decimalCommas', 'faultCount'] as const) total[key] += part[key];
  for (const key of ['dropped', 'watchedNumbers'] as const) {
    for (const [name, count] of part[key]) tally(total[key], name, count);
  }
  for (const key of ['gaps', 'badCells'] as const) {
    for (const [feature, count] of part[key]) tally(total[key], feature, count);
  }
  for (const key of ['labels', 'lostLabels'] as const) {
    for (const [label, count] of part[key]) tallyLabel(total[key], label, count);
  }
  for (const [column, levels] of part.unseenLevels) for (const level of levels) noteLevel(total, column, level);
  for (const fault of [...part.gapFaults, ...part.otherFaults]) {
    roomFor(total, fault.kind)?.push({ ...fault, line: fault.line + lineOffset });
  }
}
