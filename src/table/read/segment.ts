import type { Block, Segment } from './block';
import { BlockBuilder } from './builder';
import { JsonLinesReader } from '../formats/json-lines';
import type { Plan } from '../plan';
import { readColumns } from './columns';
import { DelimitedReader } from '../text/read-delimited';
import { readLines } from '../text/read-lines';

/** The segment's rows in at least one block. Each block is valid until the next is asked for. */
export async function* readSegment(plan: Plan, segment: Segment): AsyncIterable<Block> {
  const input = plan.inputs[segment.file];
  const { source } = plan.files[segment.file];
  const builder = new BlockBuilder(plan, segment.file);
  const rows = segment.end - segment.start;
  const span = { start: segment.start, end: segment.end, lines: rows };
  try {
    if (source.kind === 'delimited' || source.kind === 'jsonl') {
      yield* readLines(input, source.wrapping, segment, builder, (window) =>
        source.kind === 'jsonl'
          ? new JsonLinesReader(window, builder, source)
          : new DelimitedReader(window, builder, source),
      );
    } else if (source.kind === 'held') {
      yield* readColumns(builder, source.columns, rows, (row) => source.lines[row], span);
    } else {
      const { readRowGroup } = await import('../formats/parquet');
      const wanted = source.columns.map((name, field) => (plan.echo || builder.used[field] ? name : null));
      const columns = await readRowGroup(input, plan.files[segment.file].stamp, wanted, segment);
      yield* readColumns(builder, columns, rows, (row) => segment.firstLine + row, span);
    }
  } finally {
    builder.dispose();
  }
}
