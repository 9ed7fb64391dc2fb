import { mix, shuffled, shuffledPlace } from '../lda/shuffle';
import type { Block } from '../table/read/block';
import { groupAt, indexOfNames, type Usable } from './rows/usable';
import type { Group } from './tasks/summarize';

/** Which fold each row is in, as plain data from which any thread can tell. */
export type Folds = { count: number } & (
  | { foldOfGroup: Map<string, number> }
  | {
      seed: number;
      classCounts: number[];
      /** For each block, how many rows of each class came before it. */
      firstRanks: Uint32Array[];
    }
);

/** Deals the groups of each class, largest first, to the fold with the fewest rows of that class, and then of all. */
export function foldsByGroup(groups: Map<string, Group>, classNames: string[], count: number, seed: number): Folds {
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

/** The fold of each usable row of a block; -1 for an unknown. Without groups, each class is shuffled and dealt in turn. */
export function foldsOfRows(folds: Folds, block: Block, ordinal: number, { places, classes }: Usable): Int32Array {
  if ('foldOfGroup' in folds) {
    return classes.map((index, row) => (index < 0 ? -1 : (folds.foldOfGroup.get(groupAt(block, places[row])) ?? -1)));
  }
  const { count, seed, classCounts } = folds;
  const ranks = folds.firstRanks[ordinal].slice();
  let dealt = 0;
  const firstSeats = classCounts.map((rows) => (dealt += rows) - rows);
  return classes.map((index) =>
    index < 0 ? -1 : (firstSeats[index] + shuffledPlace(mix(seed, index), ranks[index]++, classCounts[index])) % count,
  );
}

/** The classes with every row of one fold marked as unknown. */
export function withoutFold(classes: Int32Array, foldOfRow: Int32Array, fold: number): Int32Array {
  return classes.map((index, row) => (foldOfRow[row] === fold ? -1 : index));
}
