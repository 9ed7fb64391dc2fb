import { spaced, type Range } from './chart';
import type { Decide } from './decision';
import type { Frame } from './frame';
import type { Encoding, Part } from './part';
import type { PlotTheme } from './theme';

/** One horizontal cut through a piece of a class's region. */
export interface RegionRow {
  class: number;
  piece: number;
  y: number;
  x: number;
  x2: number;
}

interface Run {
  class: number;
  x: number;
  x2: number;
}

const ROW_PIXELS = 2;
const PROBES = 32;
const HALVINGS = 7;
const CELL_PIXELS = 7;

export function regionsNote({ grey }: PlotTheme): string {
  return grey ? 'Thin lines part the predicted classes.' : 'Shading shows the predicted class.';
}

/** Each class's region as a tint, with a line where two meet. */
export function regionParts(decide: Decide, frame: Frame, color: Encoding['color'], theme: PlotTheme): Part[] {
  const borders: Part = {
    name: 'borders',
    rows: borderRows(decide, frame),
    mark: { type: 'rule', color: theme.muted, strokeWidth: 0.7, opacity: theme.grey ? 1 : 0.6, clip: true },
    encoding: { x2: { field: 'x2' }, y2: { field: 'y2' } },
  };
  if (theme.grey) return [borders];
  const tints: Part = {
    name: 'regions',
    rows: regionRows(decide, frame),
    mark: { type: 'area', orient: 'horizontal', opacity: theme.dark ? 0.13 : 0.1, clip: true },
    encoding: {
      x: { field: 'x', type: 'quantitative', stack: null },
      x2: { field: 'x2' },
      color,
      detail: { field: 'piece' },
    },
  };
  return [tints, borders];
}

/**
 * Borders as short strokes, by marching squares: in each cell of a grid, the places where borders cross its sides are
 * joined. Neighbouring cells share those places, so a border is unbroken at any slope.
 */
function borderRows(decide: Decide, frame: Frame): { x: number; y: number; x2: number; y2: number }[] {
  const xs = spaced(frame.x, Math.ceil(frame.width / CELL_PIXELS));
  const ys = spaced(frame.y, Math.ceil(frame.height / CELL_PIXELS));
  const classes = ys.map((y) => xs.map((x) => decide(x, y)));
  const crossings = (classAt: (place: number) => number, side: Range): number[] =>
    runsAlong(classAt, side, 1)
      .slice(1)
      .map((run) => run.x);
  const rows = [];
  for (let row = 1; row < ys.length; row++) {
    for (let column = 1; column < xs.length; column++) {
      const [below, above] = [classes[row - 1], classes[row]];
      if ([below[column - 1], below[column], above[column - 1]].every((each) => each === above[column])) continue;
      const across: Range = [xs[column - 1], xs[column]];
      const up: Range = [ys[row - 1], ys[row]];
      const ends = [
        ...up.flatMap((y) => crossings((x) => decide(x, y), across).map((x) => ({ x, y }))),
        ...across.flatMap((x) => crossings((y) => decide(x, y), up).map((y) => ({ x, y }))),
      ];
      const middle = (key: 'x' | 'y'): number => ends.reduce((sum, end) => sum + end[key], 0) / ends.length;
      if (ends.length === 2) rows.push({ ...ends[0], x2: ends[1].x, y2: ends[1].y });
      else rows.push(...ends.map((end) => ({ ...end, x2: middle('x'), y2: middle('y') })));
    }
  }
  return rows;
}

/**
 * Traces regions of any shape as areas. Each row of pixels is cut into runs of one class, and the runs of
 * neighbouring rows join into pieces for as long as the same classes follow one another.
 */
function regionRows(decide: Decide, frame: Frame): RegionRow[] {
  const rows: RegionRow[] = [];
  let previous: Run[] = [];
  let firstPiece = 0;
  const add = (runs: Run[], y: number): number =>
    rows.push(...runs.map((run, index) => ({ ...run, y, piece: firstPiece + index })));

  for (let pixel = 0; pixel < frame.height + ROW_PIXELS; pixel += ROW_PIXELS) {
    const y = frame.y[0] + ((frame.y[1] - frame.y[0]) * pixel) / frame.height;
    const runs = runsAlong((x) => decide(x, y), frame.x, PROBES);
    if (runs.length !== previous.length || runs.some((run, index) => run.class !== previous[index].class)) {
      add(previous, y);
      firstPiece += previous.length;
    }
    add(runs, y);
    previous = runs;
  }
  return rows;
}

function runsAlong(classAt: (x: number) => number, range: Range, intervals: number): Run[] {
  const runs: Run[] = [{ class: classAt(range[0]), x: range[0], x2: range[1] }];
  const search = (low: number, high: number, classAtHigh: number, halvings: number): void => {
    const last = runs[runs.length - 1];
    if (last.class === classAtHigh) return;
    const middle = (low + high) / 2;
    if (halvings === 0) {
      last.x2 = middle;
      runs.push({ class: classAtHigh, x: middle, x2: range[1] });
      return;
    }
    search(low, middle, classAt(middle), halvings - 1);
    search(middle, high, classAtHigh, halvings - 1);
  };
  const probes = spaced(range, intervals);
  probes.slice(1).forEach((probe, index) => search(probes[index], probe, classAt(probe), HALVINGS));
  return runs;
}
