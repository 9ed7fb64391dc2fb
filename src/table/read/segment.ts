import type { Input } from '../../contract/reading';
import { readerOf } from '../formats/formats';
import type { FilePlan, Plan } from '../plan';
import { type Block, rowsPerBlock, type Segment } from './block';
import { BlockBuilder } from './builder';

/** Cuts the files into stretches of about one block each. */
export function cutSegments(inputs: Input[], files: FilePlan[], features: number): Segment[] {
  return files.flatMap((plan, file) =>
    readerOf(plan)
      .cut(plan.storage, plan.stamp, rowsPerBlock(features))
      .map((extent) => ({ file, ...extent, local: extent.local || 'bytes' in inputs[file] })),
  );
}

/** The segment's rows in at least one block. Each block is valid until the next is asked for. */
export async function* readSegment(plan: Plan, segment: Segment): AsyncIterable<Block> {
  const file = plan.files[segment.file];
  const builder = new BlockBuilder(plan, segment.file);
  try {
    yield* readerOf(file).read(file.storage, plan.inputs[segment.file], segment, builder);
  } finally {
    builder.dispose();
  }
}
