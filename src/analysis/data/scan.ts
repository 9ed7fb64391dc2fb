import type { Job } from '../../runtime/job';
import type { Plan } from '../../table/plan';
import type { Block, Segment } from '../../table/read/block';
import { readSegment } from '../../table/read/segment';
import type { Transform } from '../../transforms/table';
import { withoutFold, type Folds } from './folds';
import { keepBlock } from './keep';
import { rowReader, transformRows, type RowJob, type Rows, type RowSchema } from './rows';

/** Which of a file's rows a job is for. */
export interface Selection extends RowSchema {
  /** Folds that are left out, outermost first. */
  withheld: { folds: Folds; fold: number }[];
  transforms?: Transform[];
}

export function selector(selection: Selection): (block: Block, ordinal: number) => Rows {
  const read = rowReader(selection);
  return (block, ordinal) =>
    transformRows(
      selection.withheld.reduce((rows, { folds, fold }) => withoutFold(rows, folds, fold), read(block, ordinal)),
      selection.transforms ?? [],
    );
}

/** One item of a pass over files: a segment to read, or the blocks that were kept of it. */
export interface Chunk {
  segment: Segment;
  blocks: Block[] | null;
  /** The number of its first block among all blocks. Unknown, and 0, in the first pass. */
  ordinal: number;
  /** How many values may be kept for later passes. */
  room: number;
}

export interface ScanRequest<Settings> {
  selection: Selection;
  settings: Settings;
}

/** What a pass made of one block: a part for each request. */
export interface Scanned<Part> extends Pick<Block, 'span' | 'statistics'> {
  parts: Part[];
  kept: Block | null;
}

/** A row job as a job for the pool, which reads each block once for any number of requests. */
export function scanJob<Settings, Part>(
  job: RowJob<Settings, Part>,
): Job<{ plan: Plan; requests: ScanRequest<Settings>[] }, Chunk, Scanned<Part>> {
  return {
    name: job.name,
    movable: ({ parts }) => parts.flatMap((part) => job.movable?.(part) ?? []),
    start({ plan, requests }) {
      const width = plan.features.length;
      const started = requests.map(({ selection, settings }) => [selector(selection), job.start(settings)] as const);
      return async function* ({ segment, blocks, ordinal, room }) {
        for await (const block of blocks ?? readSegment(plan, segment)) {
          room -= block.rows * width;
          const kept = !blocks && room >= 0 ? keepBlock(block, width) : null;
          const parts = started.map(([select, compute]) => compute(select(block, ordinal)));
          ordinal++;
          yield { parts, kept, span: block.span, statistics: block.statistics };
        }
      };
    },
  };
}

/** For a pass that only keeps the blocks. */
export const NOTHING: RowJob<null, null> = { name: 'nothing', start: () => () => null };
