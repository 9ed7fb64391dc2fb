import { Refusal } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import type { MemoryTable } from '../read/storage';
import { sampleText } from '../text/sample';
import type { TextFile } from './format';
import { previewColumns } from './in-memory';
import type { RawRow, TablePreview } from './preview';

const NUMBER = String.raw`\s*[-+−]?(?:\d+\.?\d*|\.\d+)\s*`;
const POINT = new RegExp(String.raw`\(${NUMBER}(?:,${NUMBER})+\)`, 'g');
const AROUND = /^[\s=:,;"{}[\]]+|[\s=:,;."{}[\]]+$/g;
const LONGEST_LINE = 10_000;
const SAMPLE_SCALE = 8;

/** A line's points, and the label beside them; null if it has more than that, as a row with a negative "(4,2)" has. */
function pointsIn(line: string): { label: string; points: string[][] } | null {
  if (line.length > LONGEST_LINE) return null;
  const texts = line
    .split(POINT)
    .map((text) => text.replace(AROUND, ''))
    .filter(Boolean);
  const points = (line.match(POINT) ?? []).map((point) =>
    point
      .slice(1, -1)
      .split(',')
      .map((number) => number.trim()),
  );
  return texts.length > 1 || (points.length > 0 && /[,;|\t]|\d\s+\d/.test(texts[0] ?? ''))
    ? null
    : { label: texts[0] ?? '', points };
}

/** Points as a textbook prints them: "A (4,2)", or "C1 = {(4,2), (2,4)}", or under their class's name. Null for any other text. */
export async function previewPoints(text: TextFile): Promise<TablePreview<MemoryTable> | null> {
  const start = text.head.toString('utf8', 0, 1000);
  if (!start.match(POINT)) return null;
  const { head, coverage } = await sampleText(text, null, SAMPLE_SCALE);
  const rows: RawRow[] = [];
  const skippedRows: RawRow[] = [];
  let label = '';
  for (const row of head) {
    const found = pointsIn(row.cells[0]);
    // Numbers outside brackets make it an ordinary table.
    if (!found || (found.points.length === 0 && rows.length > 0 && /\d[,;\t ]+[-\d]/.test(found.label))) return null;
    label = found.label || label;
    if (found.points.length === 0) skippedRows.push(row);
    for (const point of found.points) rows.push({ cells: [...point, label], line: row.line });
  }
  if (rows.length <= skippedRows.length) return null;
  const { input } = text;
  if (coverage !== 'all')
    throw new Refusal(`${input.name} holds points in brackets, which are read up to 1 MB. Save them as CSV.`);
  const odd = rows.find(({ cells }) => cells.length !== rows[0].cells.length);
  if (odd) {
    const sizes = `${counted(odd.cells.length - 1, 'coordinate')}, where the first has ${rows[0].cells.length - 1}`;
    throw new Refusal(`${input.name}, line ${odd.line}: a point has ${sizes}.`, { place: { line: odd.line } });
  }
  const isLabelled = new Set(rows.map(({ cells }) => cells.at(-1))).size > 1;
  const columns = rows[0].cells
    .map((_, field) => rows.map(({ cells }) => cells[field]))
    .slice(0, isLabelled ? undefined : -1);
  const preview = previewColumns(
    input,
    'delimited',
    null,
    { inMemory: true, columns, lines: rows.map(({ line }) => line) },
    1,
  );
  const classColumns = isLabelled ? preview.names.slice(-1) : undefined;
  return { ...preview, layout: ['points in brackets'], decimal: 'point', classColumns, skippedRows };
}
