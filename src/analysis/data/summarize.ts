import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import { sum } from '../../kernels/dense';
import { detached, momentsOf, MomentSum, type KeepClassScatters, type Moments } from '../../lda/moments';
import { groupAt, indexOfNames, type RowJob, type Rows } from './rows';
import { checkMatrices } from './size';

/** The rows that share a value of the group column. `label` is that of the first. */
export interface Group {
  label: string;
  rows: number;
  mixed: boolean;
}

/** How many rows there are of each kind: all that it takes to deal them into folds. */
export interface RowCounts {
  ofClasses: number[];
  unknowns: number;
  groups: Map<string, Group>;
  /** For each block, how many rows of each class came before it. */
  firstRanks: Uint32Array[];
}

interface BlockSummary {
  /** The classes that have rows, in the order of `counts` and `moments`. */
  labels: string[];
  counts: number[];
  unknowns: number;
  moments: Moments | null;
  groups: Map<string, Group>;
}

function addToGroups(groups: Map<string, Group>, name: string, added: Group): void {
  const group = groups.get(name);
  if (!group) return void groups.set(name, added);
  group.rows += added.rows;
  group.mixed ||= added.mixed || added.label !== group.label;
}

function groupsOf(rows: Rows): Map<string, Group> {
  const groups = new Map<string, Group>();
  if (!rows.block.groups) return groups;
  rows.classes.forEach((index, row) => {
    if (index >= 0) addToGroups(groups, groupAt(rows, row), { label: rows.classNames[index], rows: 1, mixed: false });
  });
  return groups;
}

/** Counts a block's rows and, unless the settings are null, takes their moments. The classes need not be known yet. */
export const SUMMARIZE: RowJob<KeepClassScatters | null, BlockSummary> = {
  name: 'summarize',
  start: (keep) => (rows) => {
    const classes = rows.classes.slice();
    const indexOfCode = new Int32Array(rows.classNames.length).fill(-1);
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
        indexOfCode[code] = labels.push(rows.classNames[code]) - 1;
        counts.push(0);
      }
      counts[(classes[row] = indexOfCode[code])]++;
    }
    const moments =
      keep && labels.length <= LIMITS.classes ? detached(momentsOf(rows.values, classes, labels.length, keep)) : null;
    return { labels, counts, unknowns, moments, groups: groupsOf(rows) };
  },
};

/** Merges the summaries of blocks, in file order. */
export class SummarySum {
  rows = 0;
  private readonly indexOf: Map<string, number>;
  private readonly blocks: { classes: number[]; counts: number[] }[] = [];
  private readonly groups = new Map<string, Group>();
  private readonly momentSum: MomentSum | null;
  private unknowns = 0;

  /** With a `keep` of null it only counts. Classes that are not among `classNames` are added as they turn up. */
  constructor(
    private readonly width: number,
    readonly keep: KeepClassScatters | null,
    classNames: string[] = [],
  ) {
    this.momentSum = keep && new MomentSum(width, keep);
    this.indexOf = indexOfNames(classNames);
  }

  get labels(): string[] {
    return [...this.indexOf.keys()];
  }

  add({ labels, counts, unknowns, moments, groups }: BlockSummary): void {
    const { indexOf } = this;
    const classes = labels.map((label) => indexOf.get(label) ?? indexOf.set(label, indexOf.size).size - 1);
    if (indexOf.size > LIMITS.classes) {
      throw new Refusal(
        `There are more than ${counted(LIMITS.classes, 'class', 'classes')}, which is the limit. Check the class column.`,
      );
    }
    if (this.keep === 'always') checkMatrices(indexOf.size * this.width ** 2, this.width, 'each class');
    if (moments) this.momentSum?.add(moments, (index) => classes[index]);
    for (const [name, group] of groups) addToGroups(this.groups, name, group);
    this.blocks.push({ classes, counts });
    this.unknowns += unknowns;
    this.rows += sum(counts);
  }

  /** The totals, with the classes in the given order. */
  total(classNames: string[]): { counts: RowCounts; moments: Moments | null } {
    const order = classNames.map((name) => this.indexOf.get(name) ?? 0);
    const seen = new Uint32Array(order.length);
    const firstRanks = this.blocks.map(({ classes, counts }) => {
      const ranks = Uint32Array.from(order, (index) => seen[index]);
      classes.forEach((index, place) => (seen[index] += counts[place]));
      return ranks;
    });
    const ofClasses = order.map((index) => seen[index]);
    return {
      counts: { ofClasses, unknowns: this.unknowns, groups: this.groups, firstRanks },
      moments: this.momentSum?.moments(order) ?? null,
    };
  }
}

/** Whether rows come in groups that each lie within one class, so that it is the groups that are independent. */
export function hasReplicates({ groups, ofClasses }: RowCounts): boolean {
  return (
    groups.size > ofClasses.length && groups.size < sum(ofClasses) && ![...groups.values()].some(({ mixed }) => mixed)
  );
}
