import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import { sum } from '../../kernels/dense';
import { gather, pick, type Indices, type View } from '../../kernels/view';
import type { Block } from '../../table/read/block';
import { applyTransforms, type Transform } from '../../transforms/table';

/** Rows that can be used, from one block and in its order. */
export interface Rows {
  block: Block;
  /** The block's number among all blocks. */
  ordinal: number;
  /** Their places in the block. */
  places: Int32Array;
  values: View;
  /** Indices into `classNames`; -1 for an unknown. */
  classes: Int32Array;
  classNames: string[];
}

/** What it takes to make sense of a block. */
export interface RowSchema {
  /** How many values each row has. */
  width: number;
  /** Any other label is an unknown. Null before the first pass, when each block has its own. */
  classNames: string[] | null;
  /** Takes the labelled rows that the fit leaves out for their missing values: alone, or as unknowns among the others. */
  setAside?: 'only' | 'as unknowns';
}

/** Work on rows that any thread can do. Settings and parts are plain data, and no part refers to a block's memory. */
export interface RowJob<Settings, Part> {
  name: string;
  start(settings: Settings): (rows: Rows) => Part;
  /** The buffers of a part that can be moved between threads instead of copied. */
  movable?(part: Part): ArrayBuffer[];
}

export function indexOfNames(names: readonly string[]): Map<string, number> {
  return new Map(names.map((name, index) => [name, index]));
}

export function checkWeighted(rows: number): void {
  if (rows > LIMITS.weightedRows)
    throw new Refusal(`The weights add up to more than ${grouped(LIMITS.weightedRows)} rows, which is the limit.`);
}

/** Each row with a class, as many times as its weight says. Only indices are repeated, and no values. */
function repeatedByWeight(rows: Rows, weights: Float64Array): Rows {
  const times = Array.from(rows.places, (place, row) => (rows.classes[row] < 0 ? 1 : weights[place]));
  checkWeighted(sum(times));
  const indices = new Int32Array(sum(times));
  let next = 0;
  times.forEach((count, row) => indices.fill(row, next, (next += count)));
  return pickRows(rows, indices);
}

/** Returns a function that gives the rows of a block that are not dropped. */
export function rowReader({ width, classNames, setAside }: RowSchema): (block: Block, ordinal: number) => Rows {
  const classIndex = classNames && indexOfNames(classNames);
  return (block, ordinal) => {
    const { rows, labels, dropped, incomplete, weights } = block;
    const classOf = Int32Array.from(labels.texts, (text, code) => (classIndex ? (classIndex.get(text) ?? -1) : code));
    const allPlaces = new Int32Array(rows);
    const classes = new Int32Array(rows);
    const [takesUsed, takesOthers, hidesClass] = [setAside !== 'only', !!setAside, setAside === 'as unknowns'];
    let count = 0;
    for (let row = 0; row < rows; row++) {
      const isDropped = dropped.codes[row] >= 0;
      if (isDropped ? !(takesOthers && incomplete?.[row]) : !takesUsed) continue;
      allPlaces[count] = row;
      classes[count++] = labels.codes[row] < 0 || (isDropped && hidesClass) ? -1 : classOf[labels.codes[row]];
    }
    const places = allPlaces.subarray(0, count);
    const used = {
      block,
      ordinal,
      places,
      values: pick({ rows, columns: width, data: block.values }, count < rows ? places : null),
      classes: classes.subarray(0, count),
      classNames: classNames ?? labels.texts,
    };
    return weights ? repeatedByWeight(used, weights) : used;
  };
}

export function transformRows(rows: Rows, transforms: readonly Transform[]): Rows {
  return { ...rows, values: applyTransforms(transforms, rows.values) };
}

export function labelledRows(rows: Rows): Rows {
  return pickRows(
    rows,
    indicesWhere(rows.classes.length, (row) => rows.classes[row] >= 0),
  );
}

export function pickRows(rows: Rows, indices: Indices): Rows {
  const { places, values, classes } = rows;
  return { ...rows, places: gather(places, indices), values: pick(values, indices), classes: gather(classes, indices) };
}

/** The indices from 0 up to `count` that pass a test. */
export function indicesWhere(count: number, passes: (index: number) => boolean): Int32Array {
  const found = new Int32Array(count);
  let size = 0;
  for (let index = 0; index < count; index++) if (passes(index)) found[size++] = index;
  return found.subarray(0, size);
}

/** The name of a row's group. Rows without one share a group. */
export function groupAt({ block: { groups }, places }: Rows, row: number): string {
  return groups?.texts[groups.codes[places[row]]] ?? '';
}

/** Each row's group, numbered from 0 in the order in which they turn up. */
export function numberGroups(rows: Rows): { groups: Int32Array; count: number } {
  const names = Array.from(rows.classes, (_, row) => groupAt(rows, row));
  const indexOf = indexOfNames([...new Set(names)]);
  return { groups: Int32Array.from(names, (name) => indexOf.get(name) ?? 0), count: indexOf.size };
}
