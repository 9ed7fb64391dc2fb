import type { Block, Segment } from '../../table/read/block';
import type { Plan } from '../../table/plan';
import { readSegment } from '../../table/read/segment';
import { keepBlock } from './keep';

/** One thread's share of a pass: blocks that were kept, or else a segment to read. */
export interface Piece {
  segment: Segment;
  blocks: Block[] | null;
  /** The number of its first block among all blocks. Unknown, and 0, in the first pass. */
  ordinal: number;
  /** How many values may be kept for later passes. */
  room: number;
}

/** What a task made of one block. */
export interface Output<Part = unknown> extends Pick<Block, 'span' | 'statistics'> {
  part: Part;
  kept: Block | null;
}

export async function* workOn<Part>(
  plan: Plan,
  piece: Piece,
  task: (block: Block, ordinal: number) => Part,
): AsyncGenerator<Output<Part>> {
  const width = plan.features.length;
  let { ordinal, room } = piece;
  for await (const block of piece.blocks ?? readSegment(plan, piece.segment)) {
    room -= block.rows * width;
    const kept = !piece.blocks && room >= 0 ? keepBlock(block, width) : null;
    yield { part: task(block, ordinal++), kept, span: block.span, statistics: block.statistics };
  }
}
