import { mix, shuffled, shuffledPlace } from '../../lda/shuffle';
import { groupAt, indexOfNames, indicesWhere, pickRows, type Rows } from './rows';
import type { Group, RowCounts } from './summarize';

/** Which fold each row is in, as plain data from which any thread can tell. */
export type Folds = { count: number } & (
  | { foldOfGroup: Map<string, number> }
  | {
      /** Null for folds of consecutive rows. */
      seed: number | null;
      classCounts: number[];
      /** For each block, how many rows of each class came before it. */
      firstRanks: Uint32Array[];
    }
);

/** Deals the groups of each class, largest first, to the fold with the fewest rows of that class, and then of all. */
function foldsByGroup(groups: Map<string, Group>, classNames: string[], count: number, seed: number): Folds {
  const classIndex = indexOfNames(classNames);
  const byName = [...groups].sort(([first], [second]) => (first < second ? -1 : 1));
  const queue = shuffled(seed, byName)
    .map(([name, { label, rows }]) => ({ name, rows, index: classIndex.get(label) ?? 0 }))
    .sort((first, second) => first.index - second.index || second.rows - first.rows);
  const totals = new Float64Array(count);
  const ofClass = new Float64Array(count);
  const foldOfGroup = new Map<string, number>();
  queue.forEach(({ name, rows, index }, place) => {
    if (queue[place - 1]?.index !== index) ofClass.fill(0);
    let best = 0;
    for (let fold = 1; fold < count; fold++)
      if ((ofClass[fold] - ofClass[best] || totals[fold] - totals[best]) < 0) best = fold;
    ofClass[best] += rows;
    totals[best] += rows;
    foldOfGroup.set(name, best);
  });
  return { count, foldOfGroup };
}

/** Cuts the groups of each class, in the order of the file, into runs of about as many rows. */
function blocksByGroup(groups: Map<string, Group>, count: number): Folds {
  const totals = new Map<string, number>();
  const runs = Array.from(groups, ([name, { label, rows }]) => {
    const before = totals.get(label) ?? 0;
    totals.set(label, before + rows);
    return { name, label, rows, middle: before + rows / 2 };
  });
  // Classes of one group would all fall in the middle fold, and might leave nothing to train on.
  const foldOf = ({ label, rows, middle }: (typeof runs)[number], place: number): number =>
    rows === totals.get(label) ? place % count : Math.floor((count * middle) / (totals.get(label) ?? 1));
  return { count, foldOfGroup: new Map(runs.map((run, place) => [run.name, foldOf(run, place)])) };
}

/** The fold of each row; -1 for an unknown. Without groups, each class is shuffled and dealt in turn, or cut into runs. */
export function foldsOfRows(folds: Folds, rows: Rows): Int32Array {
  const { classes, ordinal } = rows;
  if ('foldOfGroup' in folds) {
    return classes.map((index, row) => (index < 0 ? -1 : (folds.foldOfGroup.get(groupAt(rows, row)) ?? -1)));
  }
  const { count, seed, classCounts } = folds;
  const ranks = folds.firstRanks[ordinal].slice();
  if (seed === null)
    return classes.map((index) => (index < 0 ? -1 : Math.floor((count * (ranks[index]++ + 0.5)) / classCounts[index])));
  let dealt = 0;
  const firstSeats = classCounts.map((size) => (dealt += size) - size);
  return classes.map((index) =>
    index < 0 ? -1 : (firstSeats[index] + shuffledPlace(mix(seed, index), ranks[index]++, classCounts[index])) % count,
  );
}

/** The labelled rows of all other folds. */
export function withoutFold(rows: Rows, folds: Folds, fold: number): Rows {
  const foldOfRow = foldsOfRows(folds, rows);
  return pickRows(
    rows,
    indicesWhere(foldOfRow.length, (row) => foldOfRow[row] >= 0 && foldOfRow[row] !== fold),
  );
}

export interface Dealing {
  folds: number;
  seed: number;
  byGroup: boolean;
  contiguous: boolean;
}

export function dealFolds(
  counts: RowCounts,
  classNames: string[],
  { folds: count, seed, byGroup, contiguous }: Dealing,
): Folds {
  if (byGroup)
    return contiguous ? blocksByGroup(counts.groups, count) : foldsByGroup(counts.groups, classNames, count, seed);
  return { count, seed: contiguous ? null : seed, classCounts: counts.ofClasses, firstRanks: counts.firstRanks };
}
