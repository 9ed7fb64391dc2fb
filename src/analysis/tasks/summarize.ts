import { LIMITS } from '../../contract/limits';
import { detached, momentsOf, type Moments, type PerClass } from '../../lda/moments';
import type { Block } from '../../table/read/block';
import { groupAt, usableRows, type Usable } from '../rows/usable';

/** The rows that share a value of the group column. `label` is that of the first. */
export interface Group {
  label: string;
  rows: number;
  mixed: boolean;
}

export interface BlockSummary {
  /** The classes that have usable rows, in the order of `counts` and `moments`. */
  labels: string[];
  counts: number[];
  unknowns: number;
  moments: Moments | null;
  groups: Map<string, Group>;
}

export function addToGroups(groups: Map<string, Group>, name: string, added: Group): void {
  const group = groups.get(name);
  if (!group) return void groups.set(name, added);
  group.rows += added.rows;
  group.mixed ||= added.mixed || added.label !== group.label;
}

function groupsOf(block: Block, { places, classes }: Usable, labels: string[]): Map<string, Group> {
  const groups = new Map<string, Group>();
  if (!block.groups) return groups;
  classes.forEach((index, row) => {
    if (index >= 0) addToGroups(groups, groupAt(block, places[row]), { label: labels[index], rows: 1, mixed: false });
  });
  return groups;
}

/** The first pass, before the classes are known. A `wish` of null counts the rows and leaves the moments. */
export function summarize({ width, wish }: { width: number; wish: PerClass | null }): (block: Block) => BlockSummary {
  return (block) => {
    const usable = usableRows(block, width);
    const { classes } = usable;
    const indexOfCode = new Int32Array(block.labels.texts.length).fill(-1);
    const labels: string[] = [];
    const counts: number[] = [];
    let unknowns = 0;
    for (let row = 0; row < classes.length; row++) {
      const code = classes[row];
      if (code < 0) {
        unknowns++;
        continue;
      }
      if (indexOfCode[code] < 0) {
        indexOfCode[code] = labels.push(block.labels.texts[code]) - 1;
        counts.push(0);
      }
      counts[(classes[row] = indexOfCode[code])]++;
    }
    const moments =
      wish && labels.length <= LIMITS.classes ? detached(momentsOf(usable.values, classes, labels.length, wish)) : null;
    return { labels, counts, unknowns, moments, groups: groupsOf(block, usable, labels) };
  };
}
