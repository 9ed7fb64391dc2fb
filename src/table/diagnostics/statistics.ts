import { CAPS, LIMITS } from '../../contract/limits';
import type { DropCause, DroppedRows, RowFault } from '../../contract/reading';
import { addColumnStatistics, type ColumnStatistics } from './column-statistics';
import { addRanges, type Ranges } from './ranges';
import { tally, tallyIn } from './tally';

/** Lines that stray quotes join into one row are reported, but that row is kept. */
export type FaultKind = RowFault | 'joined rows' | 'bad weight' | 'comment' | 'totals';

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
  /** Rows by class that were dropped for a fault. */
  lostLabels: Map<string, number>;
  /** Rows by class that are incomplete, whether dropped or not. */
  incompleteLabels: Map<string, number>;
  /** By feature, the rows with a missing value or a bad cell there. */
  unusable: Map<number, number>;
  /** By feature, those of them with a bad cell. */
  badCells: Map<number, number>;
  /** For each of the plan's possible indexes, the pairs of rows that were seen to differ; -Infinity if any did not. */
  distinctPairs: Map<number, number>;
  /** By column name, the watched columns. */
  columns: Map<string, ColumnStatistics>;
  /** The stems of the rows' names, under their column's name. */
  stems: Map<string, ColumnStatistics>;
  ranges: Ranges | null;
  /** By column name, how many rows have each text that may mark a summary row. */
  marks: Map<string, Map<string, number>>;
  /** By column name, the cells that were read as something else: by code, or by the text of a detection limit. */
  coded: Map<string, Map<string, number>>;
  censored: Map<string, Map<string, number>>;
  /** The features with a cell such as "<LOD", for which the plan has no value. */
  belowLimit: Set<number>;
  /** Keys of records that the plan has no column for. */
  unseenKeys: Set<string>;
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
  /** Comments and summary rows among the data. */
  skippedLines: Fault[];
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
    distinctPairs: new Map(),
    columns: new Map(),
    stems: new Map(),
    ranges: null,
    marks: new Map(),
    coded: new Map(),
    censored: new Map(),
    belowLimit: new Set(),
    unseenKeys: new Set(),
    skippedLines: [],
    unseenLevels: new Map(),
    decimalCommas: 0,
    missingFaults: [],
    otherFaults: [],
    weightFaults: [],
    faultCount: 0,
  };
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
  const isSkip = kind === 'comment' || kind === 'totals';
  const faults = statistics[isSkip ? 'skippedLines' : kind === 'missing' ? 'missingFaults' : 'otherFaults'];
  return faults.length < CAPS.problems ? faults : null;
}

/** Adds a block's statistics to the total. Blocks come in file order. */
export function addStatistics(total: ReadStatistics, part: ReadStatistics, lineOffset: number): void {
  for (const key of ['rows', 'unlabelled', 'comments', 'decimalCommas', 'faultCount'] as const) total[key] += part[key];
  for (const { cause, reason, count } of part.dropped.values()) tallyDropped(total, cause, reason, count);
  for (const key of ['columns', 'stems'] as const) {
    for (const [name, column] of part[key]) {
      if (total[key].has(name)) addColumnStatistics(total[key].get(name)!, column);
      else total[key].set(name, column);
    }
  }
  for (const key of ['marks', 'coded', 'censored'] as const) {
    for (const [name, counts] of part[key]) for (const [text, count] of counts) tallyIn(total[key], name, text, count);
  }
  if (total.ranges && part.ranges) addRanges(total.ranges, part.ranges);
  total.ranges ??= part.ranges;
  for (const feature of part.belowLimit) total.belowLimit.add(feature);
  for (const key of part.unseenKeys) if (total.unseenKeys.size <= LIMITS.columns) total.unseenKeys.add(key);
  for (const key of ['unusable', 'badCells', 'distinctPairs'] as const) {
    for (const [feature, count] of part[key]) tally(total[key], feature, count);
  }
  for (const key of ['labels', 'lostLabels', 'incompleteLabels'] as const) {
    for (const [label, count] of part[key]) tallyLabel(total[key], label, count);
  }
  for (const [column, levels] of part.unseenLevels) for (const level of levels) noteLevel(total, column, level);
  for (const fault of [...part.missingFaults, ...part.otherFaults, ...part.weightFaults, ...part.skippedLines]) {
    faultListFor(total, fault.kind)?.push({ ...fault, line: fault.line + lineOffset });
  }
}
