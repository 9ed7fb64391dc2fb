import type { Block, Coded, Packed } from '../../table/read/block';
import { groupAt, rowReader, type Columns } from './usable';

/** Values in shared memory reach any thread without a copy. */
export function sharedValues(count: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(8 * count));
}

export function copyPacked({ bytes, ends }: Packed, rows: number): Packed {
  return { bytes: new Uint8Array(bytes.subarray(0, ends[rows - 1] ?? 0)), ends: ends.slice(0, rows) };
}

/** A block that outlives the reader's buffers. */
export function keepBlock(block: Block, width: number): Block {
  const { rows } = block;
  const coded = ({ codes, texts }: Coded): Coded => ({ codes: codes.slice(0, rows), texts: [...texts] });
  const values = sharedValues(rows * width);
  values.set(block.values.subarray(0, rows * width));
  return {
    ...block,
    values,
    labels: coded(block.labels),
    dropped: coded(block.dropped),
    groups: block.groups && coded(block.groups),
    names: block.names && copyPacked(block.names, rows),
    lines: block.lines.slice(0, rows),
  };
}

/** Kept blocks as one, labelled by class. They then share its values, so that the rows are in memory once. */
export function joinBlocks(blocks: Block[], columns: Columns): Block {
  const { width, classNames } = columns;
  const read = rowReader(columns);
  const rows = blocks.reduce((total, block) => total + block.rows, 0);
  const values = blocks.length === 1 ? blocks[0].values : sharedValues(rows * width);
  const labels = { codes: new Int32Array(rows).fill(-1), texts: classNames };
  const dropped = { codes: new Int32Array(rows), texts: ['dropped'] };
  const groupCodes = new Int32Array(rows);
  const groupIndex = new Map<string, number>();
  let top = 0;
  for (const block of blocks) {
    if (block.values !== values) values.set(block.values, top * width);
    block.values = values.subarray(top * width, (top + block.rows) * width);
    const { places, classes } = read(block);
    places.forEach((place, index) => {
      const group = groupAt(block, place);
      if (!groupIndex.has(group)) groupIndex.set(group, groupIndex.size);
      groupCodes[top + place] = groupIndex.get(group) ?? 0;
      labels.codes[top + place] = classes[index];
      dropped.codes[top + place] = -1;
    });
    top += block.rows;
  }
  const groups = blocks[0].groups && { codes: groupCodes, texts: [...groupIndex.keys()] };
  return { ...blocks[0], rows, values, labels, dropped, groups, names: undefined };
}
