import { clamp, labelWidth, type Part } from './chart';
import { toPixels, type Frame } from './frame';
import { classColour, type PlotTheme } from './theme';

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

const LABEL_LIMIT = 130;
const LINE = 13;
const HEAD = 'M-0.8,1.6L0,0L0.8,1.6';

/** The dot that marks the user's own choice on a curve. */
export function pointer(theme: PlotTheme): Part['mark'] {
  return { type: 'circle', size: 90, opacity: 1, color: classColour(1, theme.dark), stroke: theme.ink, strokeWidth: 1 };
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

/** Text on a halo, moved to the nearest free line. Later labels give way, and are left out if none is free. */
export function labelParts(labels: Label[], frame: Frame, theme: PlotTheme): Part[] {
  const taken: { left: number; right: number; middle: number }[] = [];
  const rows = labels.flatMap((label) => {
    const [across, down] = toPixels(frame, label.x, label.y);
    if (!label.text || across < 0 || across > frame.width || down < 0 || down > frame.height) return [];
    const half = labelWidth([label.text], LABEL_LIMIT) / 2;
    const centre = clamp(across, half + 2, frame.width - half - 2);
    const [left, right] = [centre - half, centre + half];
    const free = (middle: number): boolean =>
      middle === clamp(middle, LINE / 2, frame.height - LINE / 2) &&
      taken.every((box) => box.right < left || box.left > right || Math.abs(box.middle - middle) >= LINE);
    const dy = [-15, 15, -28, 28]
      .map((offset) => (label.below ? -offset * 0.8 : offset))
      .find((offset) => free(down + offset));
    if (dy === undefined) return [];
    taken.push({ left, right, middle: down + dy });
    return [{ x: label.x, y: label.y, text: label.text, dx: centre - across, dy }];
  });
  const offsets = { dx: { expr: 'datum.dx' }, dy: { expr: 'datum.dy' } };
  const mark = { type: 'text', ...offsets, limit: LABEL_LIMIT, fontWeight: 600, clip: true } as const;
  const encoding = { text: { field: 'text' } };
  const halo = { stroke: theme.background, strokeWidth: 3.5, strokeJoin: 'round', opacity: 0.85 } as const;
  return [
    { name: 'labels', rows, mark: { ...mark, ...halo }, encoding },
    { name: 'labels', rows, mark, encoding },
  ];
}
