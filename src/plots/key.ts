// The key beneath an exported plot. It is laid out here, and not by Vega, so that the figure's size is known.
import { LINE_HEIGHT, widest, wrap } from './labels';
import type { Part } from './part';
import type { PlotTheme } from './theme';

export interface KeyEntry {
  text: string;
  symbol?: { shape: string; fill?: string; stroke?: string };
  line?: { colour: string; dash: number[] };
}

const GAP = 14;
const ROW_GAP = 3;

/** Sets the entries in as many columns as fit, from a corner given in pixels of the plotting area. */
export function keyParts(
  entries: KeyEntry[],
  corner: { left: number; top: number },
  width: number,
  { measure }: PlotTheme,
): { parts: Part[]; height: number } {
  if (entries.length === 0) return { parts: [], height: 0 };
  const indent = entries.some(({ line }) => line) ? 32 : entries.some(({ symbol }) => symbol) ? 16 : 0;
  const spans = entries.map(({ text }) => indent + widest([text], measure) + GAP);
  const column = Math.min(width + GAP, Math.max(...spans));
  const isOneRow = spans.reduce((sum, each) => sum + each) <= width + GAP;
  let [across, down, bottom] = [0, 0, 0];
  const rows = entries.map((entry, at) => {
    if (!isOneRow && across + column > width + GAP) [across, down] = [0, bottom];
    const lines = wrap(entry.text, width - indent, measure);
    const placed = { ...entry, lines, left: corner.left + across, top: corner.top + down + LINE_HEIGHT / 2 };
    across += isOneRow ? spans[at] : column;
    bottom = Math.max(bottom, down + lines.length * LINE_HEIGHT + ROW_GAP);
    return placed;
  });

  const from = (offset: number): { value: { expr: string } } => ({ value: { expr: `datum.left + ${offset}` } });
  const y = { value: { expr: 'datum.top' } };
  const parts: Part[] = [
    {
      name: 'keyLines',
      rows: rows.flatMap(({ left, top, line }) => (line ? [{ left, top, ...line }] : [])),
      mark: { type: 'rule', strokeWidth: 1.4, color: { expr: 'datum.colour' }, strokeDash: { expr: 'datum.dash' } },
      encoding: { x: from(0), x2: from(indent - 4), y },
    },
    {
      name: 'keySymbols',
      rows: rows.flatMap(({ left, top, symbol }) => (symbol ? [{ left, top, ...symbol }] : [])),
      mark: {
        type: 'point',
        size: 64,
        opacity: 1,
        strokeWidth: 1.2,
        shape: { expr: 'datum.shape' },
        fill: { expr: 'datum.fill' },
        stroke: { expr: 'datum.stroke' },
      },
      encoding: { x: from(indent / 2 - 2), y },
    },
    {
      name: 'key',
      rows: rows.map(({ left, top, lines }) => ({ left, top, lines })),
      mark: { type: 'text', align: 'left', text: { expr: 'datum.lines' } },
      encoding: { x: from(indent), y },
    },
  ];
  return { parts: parts.filter((part) => part.rows.length > 0), height: bottom };
}
