import { clamp } from './chart';
import { toPixels, type Frame } from './frame';
import type { KeyEntry } from './key';
import { LINE_HEIGHT, wrap } from './labels';
import type { Part } from './part';
import { contrast, SHAPES, type PlotTheme } from './theme';

export interface Label {
  x: number;
  y: number;
  text: string;
  /** It would rather lie below its point than above. */
  below?: boolean;
}

/** From (x, y) to its head at (x2, y2). A faint one is a dashed line with no head. */
export interface Arrow {
  x: number;
  y: number;
  x2: number;
  y2: number;
  text: string;
  faint?: boolean;
}

/** Semibold text is up to this much wider than plain. */
const BOLD = 1.14;
/** A label farther than this from its point is joined to it by a line. */
const NEAR = 12;
const HEAD = 'M-0.8,1.6L0,0L0.8,1.6';

/** The dot that marks the user's own choice on a curve. */
export function pointer(theme: PlotTheme): Part['mark'] {
  return { type: 'circle', size: 90, opacity: 1, color: contrast(theme), stroke: theme.ink, strokeWidth: 1 };
}

/** A dashed line to read other marks against. */
export function guideLine(theme: PlotTheme): Part['mark'] {
  return { type: 'line', color: theme.muted, strokeWidth: 1, strokeDash: [4, 4], opacity: 0.7 };
}

export function pointerKey(text: string, theme: PlotTheme): KeyEntry {
  return { text, symbol: { shape: SHAPES.circle, fill: contrast(theme), stroke: theme.ink } };
}

export function arrowParts(arrows: Arrow[], frame: Frame, theme: PlotTheme): Part[] {
  if (arrows.length === 0) return [];
  const heads = arrows
    .filter(({ faint }) => !faint)
    .map(({ x, y, x2, y2 }) => {
      const [from, to] = [toPixels(frame, x, y), toPixels(frame, x2, y2)];
      return { x: x2, y: y2, angle: (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI };
    });
  const stroke = { color: theme.ink, strokeWidth: 1.5, clip: true };
  const strokeDash = { expr: 'datum.faint ? [4, 4] : [1, 0]' };
  return [
    {
      name: 'arrows',
      rows: arrows,
      mark: { type: 'rule', ...stroke, strokeDash, opacity: { expr: 'datum.faint ? 0.45 : 0.9' } },
      encoding: { x2: { field: 'x2' }, y2: { field: 'y2' } },
    },
    {
      name: 'heads',
      rows: heads,
      mark: { type: 'point', ...stroke, shape: HEAD, size: 110, opacity: 0.9, angle: { expr: 'datum.angle' } },
    },
  ];
}

/** How wide a label may be, in plain text. */
export function labelRoom(frame: Frame): number {
  return clamp(frame.width / 4, 80, 140);
}

/** Pixels from the frame's top left corner. */
interface Patch {
  across: number;
  down: number;
  halfWidth: number;
  halfHeight: number;
}

/** Places round a point, nearest first: above, below, beside, and then on wider rings. */
const PLACES = [8, 20, 34, 50, 70, 95].flatMap((gap) =>
  [0, 4, 2, 6, 1, 7, 3, 5].map((eighth) => ({
    gap,
    rightward: Math.sin((eighth * Math.PI) / 4),
    upward: Math.cos((eighth * Math.PI) / 4),
  })),
);

function overlap(first: Patch, second: Patch): boolean {
  return (
    Math.abs(first.across - second.across) < first.halfWidth + second.halfWidth &&
    Math.abs(first.down - second.down) < first.halfHeight + second.halfHeight
  );
}

/** Text on a halo, at the nearest place that covers no other label or labelled point. */
export function labelParts(labels: Label[], frame: Frame, theme: PlotTheme): Part[] {
  const anchors = labels.flatMap((label) => {
    const [across, down] = toPixels(frame, label.x, label.y);
    const inside = across === clamp(across, 0, frame.width) && down === clamp(down, 0, frame.height);
    return label.text && inside ? [{ label, across, down, halfWidth: 6, halfHeight: 6 }] : [];
  });
  const taken: Patch[] = [...anchors];
  const rows = anchors.flatMap(({ label, across, down }) => {
    const lines = wrap(label.text, labelRoom(frame), theme.measure);
    const halfWidth = (BOLD * Math.max(...lines.map(theme.measure))) / 2 + 2;
    const halfHeight = (LINE_HEIGHT * lines.length) / 2;
    const patch = PLACES.map(({ gap, rightward, upward }) => ({
      across: clamp(across + rightward * (gap + halfWidth), halfWidth, frame.width - halfWidth),
      down: clamp(down + (label.below ? upward : -upward) * (gap + halfHeight), halfHeight, frame.height - halfHeight),
      halfWidth,
      halfHeight,
    })).find((place) => !taken.some((other) => overlap(place, other)));
    if (!patch) return [];
    taken.push(patch);
    const [dx, dy] = [patch.across - across, patch.down - down];
    const edge = [clamp(0, dx - halfWidth, dx + halfWidth), clamp(0, dy - halfHeight, dy + halfHeight)];
    return [{ x: label.x, y: label.y, lines, dx, dy: dy - halfHeight + LINE_HEIGHT / 2, edge }];
  });
  const offsets = { dx: { expr: 'datum.dx' }, dy: { expr: 'datum.dy' } };
  const mark = { type: 'text', ...offsets, text: { expr: 'datum.lines' }, fontWeight: 600, clip: true } as const;
  const halo = { stroke: theme.background, strokeWidth: 3.5, strokeJoin: 'round', opacity: 0.85 } as const;
  const ends = { x2Offset: { expr: 'datum.edge[0]' }, y2Offset: { expr: 'datum.edge[1]' } };
  return [
    {
      name: 'leaders',
      rows: rows.filter(({ edge }) => Math.hypot(...edge) > NEAR),
      mark: { type: 'rule', ...ends, strokeWidth: 0.8, clip: true },
      encoding: { x2: { field: 'x' }, y2: { field: 'y' } },
    },
    { name: 'labels', rows, mark: { ...mark, ...halo } },
    { name: 'labels', rows, mark },
  ];
}
