import type { Input } from '../../contract/reading';
import type { Block, Segment } from '../read/block';
import type { BlockBuilder } from '../read/builder';
import type { Wrapping } from './stream';
import { TextWindow, windowAtNextLine } from './window';

export interface RecordReader {
  /**
   * Takes the current record, leaves the window on its last line, and returns how many lines it has.
   * Returns 0, having taken nothing, if it needs more of the text.
   */
  readRecord(line: number): number;
}

/** Were no reader alive at a full collection, the engine would drop their optimized code, and compile it all again. */
const latest = new Map<unknown, RecordReader>();

/** Reads records until the window, the segment or the block runs out. It is apart from the generator to be optimized. */
function readBuffered(
  window: TextWindow,
  reader: RecordReader,
  builder: BlockBuilder,
  end: number,
  from: number,
): { line: number; short: boolean } {
  const stop = Math.min(window.limit, window.at + (end - window.position));
  let line = from;
  while (window.at < stop && !builder.full) {
    const lines = reader.readRecord(line);
    if (lines === 0) return { line, short: true };
    window.skipLine();
    line += lines;
  }
  return { line, short: false };
}

/** The blocks of one segment of any format that has records on lines. */
export async function* readLines(
  input: Input,
  wrapping: Wrapping | null,
  segment: Segment,
  builder: BlockBuilder,
  readerOf: (window: TextWindow) => RecordReader,
): AsyncIterable<Block> {
  const window = segment.aligned
    ? new TextWindow(input, wrapping, segment.start)
    : await windowAtNextLine(input, segment.start);
  try {
    const reader = readerOf(window);
    if ('path' in input) latest.set(reader.constructor, reader);
    const start = window.position;
    let line = segment.firstLine;
    const take = (): Block => builder.takeBlock({ start, end: window.position, lines: line - segment.firstLine });
    while (window.position < segment.end && (await window.hasLine())) {
      if (builder.full) yield take();
      const reached = readBuffered(window, reader, builder, segment.end, line);
      line = reached.line;
      if (reached.short) await window.advance();
    }
    yield take();
  } finally {
    window.close();
  }
}
