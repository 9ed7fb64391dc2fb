import { LIMITS } from '../contract/limits';
import { Refusal } from '../contract/notice';
import { counted, grouped } from '../contract/phrases';
import { sum } from '../kernels/dense';
import { MomentSum, momentsOf, type Moments, type PerClass } from '../lda/moments';
import type { Block } from '../table/read/block';
import { sortClasses } from '../table/values/natural-order';
import type { RowSource } from './rows/source';
import { rowReader, type Columns } from './rows/usable';
import { addToGroups, type BlockSummary, type Group } from './tasks/summarize';
import type { Work } from '../runtime/context';

/** Rows after the first pass: their classes, their moments, and what it takes to deal them into folds. */
export interface Labelled extends Columns {
  /** Null for class summaries. */
  source: RowSource | null;
  moments: Moments;
  unknowns: number;
  groups: Map<string, Group>;
  firstRanks: Uint32Array[];
}

export function columnsOf({ width, classNames }: Columns): Columns {
  return { width, classNames };
}

/** Refuses a job whose features x features matrices would not fit in memory. */
export function checkMatrices(count: number, features: number, what: string): void {
  if (count * features ** 2 <= LIMITS.matrixCells) return;
  throw new Refusal(
    `This needs a matrix of ${grouped(features)} x ${grouped(features)} for ${what}, more than the limit of ` +
      `${(LIMITS.matrixCells * 8) / 2 ** 30} GB. Use fewer features, classes or folds, or plain LDA.`,
  );
}

function momentsOfBlock(block: Block, columns: Columns, wish: PerClass): Moments {
  const { values, classes } = rowReader(columns)(block);
  return momentsOf(values, classes, columns.classNames.length, wish);
}

/** Adds up the first pass. With `hold` it only counts, and takes the moments from the rows in memory, as wide data need. */
export class FirstPass {
  private readonly indexOf = new Map<string, number>();
  private readonly blocks: { classes: number[]; counts: number[] }[] = [];
  private readonly groups = new Map<string, Group>();
  private readonly sum: MomentSum | null;
  private unknowns = 0;
  rows = 0;

  constructor(
    private readonly width: number,
    private readonly wish: PerClass,
    hold: boolean,
  ) {
    this.sum = hold ? null : new MomentSum(width, wish);
  }

  get job(): { width: number; wish: PerClass | null } {
    return { width: this.width, wish: this.sum && this.wish };
  }

  add({ labels, counts, unknowns, moments, groups }: BlockSummary): void {
    const { indexOf } = this;
    const classes = labels.map((label) => indexOf.get(label) ?? indexOf.set(label, indexOf.size).size - 1);
    if (indexOf.size > LIMITS.classes) {
      throw new Refusal(
        `There are more than ${counted(LIMITS.classes, 'class', 'classes')}, which is the limit. Check the class column.`,
      );
    }
    if (this.sum && this.wish === 'always') checkMatrices(indexOf.size, this.width, 'each class');
    if (moments) this.sum?.add(moments, (index) => classes[index]);
    for (const [name, group] of groups) addToGroups(this.groups, name, group);
    this.blocks.push({ classes, counts });
    this.unknowns += unknowns;
    this.rows += sum(counts);
  }

  async finish(work: Work, source: RowSource): Promise<Labelled> {
    const columns = { width: this.width, classNames: sortClasses([...this.indexOf.keys()]) };
    const order = columns.classNames.map((name) => this.indexOf.get(name) ?? 0);
    const seen = new Uint32Array(order.length);
    const firstRanks = this.blocks.map(({ classes, counts }) => {
      const ranks = Uint32Array.from(order, (index) => seen[index]);
      classes.forEach((index, place) => (seen[index] += counts[place]));
      return ranks;
    });
    const moments =
      this.sum?.moments(order) ?? momentsOfBlock(await source.hold(work, columns.classNames), columns, this.wish);
    return { ...columns, source, moments, unknowns: this.unknowns, groups: this.groups, firstRanks };
  }
}

/** Whether the rows may be too few to be worth a features x features matrix, or the features too many for one. */
export function mayBeWide(rows: number, features: number): boolean {
  return rows <= 2 * features || features > LIMITS.shorterSide;
}
