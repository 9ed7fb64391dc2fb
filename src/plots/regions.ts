import { spaced, type Encoding, type Part, type Range } from './chart';
import type { Decide } from './decision';
import type { Frame } from './frame';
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

/** Each class's region as a tint, with a line where two meet. */
export function regionParts(decide: Decide, frame: Frame, color: Encoding['color'], theme: PlotTheme): Part[] {
  const rows = regionRows(decide, frame);
  const detail = { field: 'piece' };
  return [
    {
      name: 'regions',
      rows,
      mark: { type: 'area', orient: 'horizontal', opacity: theme.dark ? 0.13 : 0.1, clip: true },
      encoding: { x: { field: 'x', type: 'quantitative', stack: null }, x2: { field: 'x2' }, color, detail },
    },
    {
      name: 'borders',
      rows: rows.filter(({ x }) => x > frame.x[0]),
      mark: { type: 'line', order: false, color: theme.muted, strokeWidth: 0.7, opacity: 0.5, clip: true },
      encoding: { detail },
    },
  ];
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
    const runs = runsAlong((x) => decide(x, y), frame.x);
    if (runs.length !== previous.length || runs.some((run, index) => run.class !== previous[index].class)) {
      add(previous, y);
      firstPiece += previous.length;
    }
    add(runs, y);
    previous = runs;
  }
  return rows;
}

function runsAlong(classAt: (x: number) => number, range: Range): Run[] {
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
  const probes = spaced(range, PROBES);
  probes.slice(1).forEach((probe, index) => search(probes[index], probe, classAt(probe), HALVINGS));
  return runs;
}
