import type { Block, Coded, Packed } from '../../table/read/block';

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
    incomplete: block.incomplete?.slice(0, rows),
    weights: block.weights?.slice(0, rows),
    names: block.names && copyPacked(block.names, rows),
    lines: block.lines.slice(0, rows),
  };
}

function joinCoded(blocks: Block[], codedOf: (block: Block) => Coded | undefined, rows: number): Coded {
  const codes = new Int32Array(rows);
  const indexOf = new Map<string, number>();
  let top = 0;
  for (const block of blocks) {
    const { codes: own, texts } = codedOf(block)!;
    const joined = texts.map((text) => indexOf.get(text) ?? indexOf.set(text, indexOf.size).size - 1);
    for (let row = 0; row < block.rows; row++) codes[top++] = own[row] < 0 ? -1 : joined[own[row]];
  }
  return { codes, texts: [...indexOf.keys()] };
}

/** A number for each row of the blocks, 0 where a block has none; undefined where no block has any. */
function joinNumbers<Numbers extends Uint8Array | Float64Array>(
  blocks: Block[],
  key: 'incomplete' | 'weights',
  create: () => Numbers,
): Numbers | undefined {
  if (!blocks.some((block) => block[key])) return undefined;
  const joined = create();
  let top = 0;
  for (const block of blocks) {
    joined.set(block[key] ?? [], top);
    top += block.rows;
  }
  return joined;
}

/** Kept blocks as one, for fitting. They then share its values, so that the rows are in memory once. */
export function joinBlocks(blocks: Block[], width: number): Block {
  const rows = blocks.reduce((total, block) => total + block.rows, 0);
  const values = blocks.length === 1 ? blocks[0].values : sharedValues(rows * width);
  let top = 0;
  for (const block of blocks) {
    if (block.values !== values) values.set(block.values, top * width);
    block.values = values.subarray(top * width, (top += block.rows) * width);
  }
  const join = (key: 'labels' | 'dropped' | 'groups'): Coded => joinCoded(blocks, (block) => block[key], rows);
  const groups = blocks[0].groups && join('groups');
  return {
    ...blocks[0],
    rows,
    values,
    labels: join('labels'),
    dropped: join('dropped'),
    groups,
    names: undefined,
    incomplete: joinNumbers(blocks, 'incomplete', () => new Uint8Array(rows)),
    weights: joinNumbers(blocks, 'weights', () => new Float64Array(rows)),
  };
}
