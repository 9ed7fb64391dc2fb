import type { Input } from '../../contract/reading';
import type { Coverage, RawRow } from '../formats/preview';
import { decode } from './decode';
import { type Dialect, Scanner } from './scanner';
import type { Wrapping } from './stream';
import { TextWindow, windowAtNextLine } from './window';

/** UTF-8 to sample: a file, and where its text starts after any byte-order mark. */
export interface Text {
  input: Input;
  wrapping: Wrapping | null;
  /** The file's size. */
  size: number;
  start: number;
  firstLine: number;
}

export interface TextRow extends RawRow {
  cells: string[];
  start: number;
  /** The record has an unclosed quote. */
  broken?: boolean;
}

export interface TextSample {
  /** The first rows, without blank ones. */
  head: TextRow[];
  /** Rows from further on, whose lines are not known. */
  later: TextRow[];
  /** The comments among the first rows, each whole in one cell. */
  comments: TextRow[];
  coverage: Coverage;
  recordBytes: number;
  /** The length of the whole text, estimated where it is wrapped. */
  length: number;
}

const WHOLE_BYTES = 2 ** 17;
const HEAD_BYTES = 2 ** 15;
const HEAD_ROWS = 5;
const PROBE_BYTES = 2 ** 11;
const PROBES = 24;
const LEAST_PROBES = 7;
/** Every line may start with #, and sampling must end all the same. */
const MOST_COMMENTS = 10_000;

type Stretch = Pick<TextSample, 'head' | 'comments'> & { end: number; ended: boolean };

/** Rows from the window's position on, until both amounts are reached. Without a dialect, each line is one cell. */
export async function takeRows(
  window: TextWindow,
  dialect: Dialect | null,
  firstLine: number,
  bytes: number,
  rows: number,
): Promise<Stretch> {
  const scanner = dialect && new Scanner(window, dialect);
  const [head, comments]: TextRow[][] = [[], []];
  const stop = window.position + bytes;
  try {
    let line = firstLine;
    while (
      (window.at < window.limit || (await window.hasLine())) &&
      (window.position < stop || (head.length < rows && comments.length < MOST_COMMENTS))
    ) {
      const { at, position: start } = window;
      const filler = scanner?.filler();
      if (scanner && !filler) {
        const cells = scanner.split();
        if (scanner.trouble === 'short') {
          window.at = at;
          await window.advance();
          continue;
        }
        head.push({ cells, line, start, broken: scanner.trouble !== null });
        line += scanner.breaks;
        window.skipLine();
      } else {
        window.skipLine();
        const text = filler === 'blank' ? '' : decode(window.bytes, at, window.at).trim();
        if (text !== '') (filler ? comments : head).push({ cells: [text], line, start });
      }
      line++;
    }
    return { head, comments, end: window.position, ended: window.at >= window.limit };
  } finally {
    window.close();
  }
}

/** All of a small text; of a large one, its head and stretches spread to its end. `sampleScale` scales both. */
export async function sampleText(text: Text, dialect: Dialect | null, sampleScale: number): Promise<TextSample> {
  const { input, wrapping, size, start } = text;
  const headBytes = sampleScale * (wrapping || size <= sampleScale * WHOLE_BYTES ? WHOLE_BYTES : HEAD_BYTES);
  const window = new TextWindow(input, wrapping, start);
  const { head, comments, end, ended } = await takeRows(
    window,
    dialect,
    text.firstLine,
    headBytes,
    HEAD_ROWS * sampleScale,
  );
  const lower = head.slice(head.length >> 1);
  const recordBytes = lower.length > 0 ? (end - lower[0].start) / lower.length : 1;
  const sample = { head, later: [] as TextRow[], comments, recordBytes };
  if (ended) return { ...sample, coverage: 'all', length: end };
  if (wrapping) return { ...sample, coverage: 'head', length: Math.max(end, size / window.stream.density()) };

  const probes = Math.sqrt(sampleScale) * (recordBytes > 8 * PROBE_BYTES ? LEAST_PROBES : PROBES);
  const bytes = Math.ceil(Math.max(Math.sqrt(sampleScale) * PROBE_BYTES, recordBytes));
  let [reached, probedBytes] = [end, 0];
  for (let probe = 1; probe <= probes; probe++) {
    const from = Math.max(reached, Math.floor(end + ((size - 2 * bytes - end) * probe) / probes));
    const later = await windowAtNextLine(input, from, 3 * bytes);
    const began = later.position;
    const stretch = await takeRows(later, dialect, 0, probe === probes ? size - began : bytes / 2, 1);
    sample.later.push(...stretch.head);
    probedBytes += stretch.end - began;
    reached = stretch.end;
  }
  if (sample.later.length > 0) sample.recordBytes = probedBytes / sample.later.length;
  return { ...sample, coverage: 'spread', length: size };
}

/** One line's fields. */
export async function splitLine(line: string, dialect: Dialect): Promise<string[]> {
  const bytes = Buffer.from(line);
  const window = new TextWindow({ name: '', bytes }, null, 0, bytes.length + 1);
  return (await takeRows(window, { ...dialect, comments: false }, 1, 0, 1)).head[0]?.cells ?? [];
}
