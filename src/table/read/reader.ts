import type { Input } from '../../contract/reading';
import type { Stamp } from '../io/bytes';
import type { Block, Segment } from './block';
import type { BlockBuilder } from './builder';
import type { RowStorage } from './storage';

/** A segment, before it is known to which file it belongs. */
export type Extent = Omit<Segment, 'file'>;

/** How rows that are stored in one way become blocks. */
export interface SegmentReader<Storage extends RowStorage = RowStorage> {
  /** Cuts the rows into stretches, of about `blockRows` each where the format leaves a choice. */
  cut(storage: Storage, stamp: Stamp, blockRows: number): Extent[];
  /** Feeds a segment's rows to the builder, and yields at least one block. */
  read(storage: Storage, input: Input, segment: Segment, builder: BlockBuilder): AsyncIterable<Block>;
}
