import { pick, type View } from '../../kernels/view';
import type { Block } from '../../table/read/block';

/** The rows of a block that are not dropped. */
export interface Usable {
  /** Their places in the block. */
  places: Int32Array;
  values: View;
  /** -1 for an unknown. */
  classes: Int32Array;
}

export function indexOfNames(names: readonly string[]): Map<string, number> {
  return new Map(names.map((name, index) => [name, index]));
}

/** Classes are numbered by `classIndex`, any other label being unknown; without it, as in the block. */
export function usableRows(block: Block, features: number, classIndex?: Map<string, number>): Usable {
  const { rows, labels, dropped } = block;
  const classOf = Int32Array.from(labels.texts, (text, code) => (classIndex ? (classIndex.get(text) ?? -1) : code));
  const allPlaces = new Int32Array(rows);
  const classes = new Int32Array(rows);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (dropped.codes[row] >= 0) continue;
    allPlaces[count] = row;
    classes[count++] = labels.codes[row] < 0 ? -1 : classOf[labels.codes[row]];
  }
  const places = allPlaces.subarray(0, count);
  return {
    places,
    values: pick({ rows, columns: features, data: block.values }, places),
    classes: classes.subarray(0, count),
  };
}

/** What every task needs to make sense of a block. */
export interface Columns {
  /** How many values each row has. */
  width: number;
  classNames: string[];
}

export function rowReader({ width, classNames }: Columns): (block: Block) => Usable {
  const classIndex = indexOfNames(classNames);
  return (block) => usableRows(block, width, classIndex);
}

/** The name of a row's group. Rows without one share a group. */
export function groupAt({ groups }: Block, row: number): string {
  return groups?.texts[groups.codes[row]] ?? '';
}
