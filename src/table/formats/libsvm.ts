import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import { memoryReader } from '../read/columns';
import type { MemoryTable } from '../read/storage';
import { takeRows } from '../text/sample';
import { TextWindow } from '../text/window';
import type { TextFile, TextFormat } from './format';
import { previewColumns } from './in-memory';
import { checkCells, MOST_BYTES } from './limits';
import { emptyFile, type TablePreview } from './preview';

/** Features are named by this and their index. */
export const SPARSE_FEATURE = 'feature ';
const LARGEST_TEXT = MOST_BYTES / 2;
/** A label, then index:value pairs. The end of the line is left open, as the head may cut it short. */
const ROW_START = /^[^\s:;]+(?:\s+qid:\d+)?\s+\d+:[^\s:,;]*(?:\s+\d+:|\s*$|\s+\d+$)/;
const PAIR = /^(\d+|qid):(\S+)$/;

const withoutComment = (line: string): string => line.split('#', 1)[0].trim();

function detect({ input, head }: TextFile): boolean {
  if (/\.(libsvm|svm|svmlight)(\.gz)?$/i.test(input.name)) return true;
  const lines = head
    .toString('latin1')
    .split(/[\r\n]+/, 100)
    .map(withoutComment);
  // A row of zeros is a label alone.
  const filled = lines.filter((line) => /\s/.test(line));
  return filled.length > 0 && filled.every((line) => ROW_START.test(line));
}

async function previewLibsvm(
  { input, wrapping, start, size }: TextFile,
  sampleScale: number,
): Promise<TablePreview<MemoryTable>> {
  const read =
    size > LARGEST_TEXT ? null : await takeRows(new TextWindow(input, wrapping, start), null, 1, LARGEST_TEXT, 0);
  if (!read?.ended) throw new Refusal(`${input.name} is over 512 MB, the limit for LIBSVM text. CSV has no limit.`);
  const rows = read.head.filter(({ cells }) => !cells[0].startsWith('#'));
  if (rows.length === 0) throw emptyFile(input);
  const features: Float64Array[] = [];
  let queries: Float64Array | undefined;
  const labels = rows.map(({ cells, line }, row) => {
    const refusal = (cause: string): Refusal =>
      new Refusal(`${input.name}, line ${line}: ${cause}.`, { place: { line } });
    const [label, ...pairs] = withoutComment(cells[0]).split(/\s+/);
    if (/[:,]/.test(label)) throw refusal('a row of LIBSVM text starts with one label');
    for (const pair of pairs) {
      const [, key, text] = PAIR.exec(pair) ?? [];
      const [index, value] = [Number(key), Number(text)];
      if (Number.isNaN(value) && !/^nan$/i.test(text))
        throw refusal(`"${pair.slice(0, 40)}" is not an index and a number, as in 3:0.5`);
      if (index >= LIMITS.columns)
        throw refusal(`index ${key} is past the limit of ${grouped(LIMITS.columns)} columns`);
      if (index >= features.length) checkCells(input, rows.length * index);
      while (features.length <= index) features.push(new Float64Array(rows.length));
      (key === 'qid' ? (queries ??= new Float64Array(rows.length)) : features[index])[row] = value;
    }
    // +1 and 1 are one class.
    return Number.isNaN(Number(label)) ? label : Number(label);
  });
  // Indices start at 1, unless the file uses 0, as scikit-learn's do.
  const first = features[0]?.some((value) => value !== 0) ? 0 : 1;
  const annotations = queries ? ['qid'] : [];
  const header = ['class', ...annotations, ...features.map((_, index) => SPARSE_FEATURE + index).slice(first)];
  const columns = [labels, ...(queries ? [queries] : []), ...features.slice(first)];
  const storage: MemoryTable = { inMemory: true, columns, lines: rows.map(({ line }) => line) };
  return {
    ...previewColumns(input, 'libsvm', header, storage, sampleScale),
    decimal: 'point',
    classColumns: ['class'],
    annotations,
    omitsZeros: true,
  };
}

export const libsvmFormat: TextFormat<MemoryTable> = {
  content: 'text',
  rowName: 'line',
  hasLines: true,
  detect,
  preview: (text, _, sampleScale) => previewLibsvm(text, sampleScale),
  reader: memoryReader,
};
