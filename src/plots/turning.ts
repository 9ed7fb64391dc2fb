// The learner's view of two features: any direction, what the classes look like along it, and its J.
// Angles are in degrees, anticlockwise from the plane's x, from 0 to 180.
import type { Result } from '../contract/result';
import type { Histogram, Plane } from '../contract/views';
import { pointer, pointerKey } from './annotations';
import { numberAxis } from './axes';
import type { Hidden } from './cases';
import { chart, innerWidth, MARGIN, spaced, type Chart } from './chart';
import { boundsOf, frameOf, span, type Frame } from './frame';
import { histogramHeight } from './histogram';
import { featuresOf, suitsEqualAspect, throughMean } from './original-space';
import { scatter } from './scatter';
import { accent, type PlotTheme } from './theme';

const BINS = 40;
/** Leaves room to watch the histogram while turning. */
const TALLEST = 300;

function directionAt(angle: number): [number, number] {
  return [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
}

/** A direction and its opposite have the same angle. */
export function angleOf(dx: number, dy: number): number {
  return ((Math.atan2(dy, dx) * 180) / Math.PI + 180) % 180;
}

export function fishersAngle(result: Result, plane: Plane): number {
  const [across, up] = featuresOf(plane).map((feature) => result.weights.canonical[0][feature]);
  return angleOf(across, up);
}

/** J(w) = w'·Sb·w / w'·Sw·w. */
export function criterionAt({ steps: { matrices } }: Result, plane: Plane, angle: number): number {
  if (!matrices) return 0;
  const [i, j] = featuresOf(plane);
  const [u, v] = directionAt(angle);
  const form = (matrix: number[][]): number => u * u * matrix[i][i] + 2 * u * v * matrix[i][j] + v * v * matrix[j][j];
  return form(matrices.between) / form(matrices.within);
}

/** The drawn rows projected on a direction, about the overall mean, on bins that hold still as it turns. */
export function projectionAt(result: Result, plane: Plane, angle: number): Histogram {
  const [u, v] = directionAt(angle);
  const [centreX, centreY] = featuresOf(plane).map((feature) => result.grandMean[feature]);
  const project = (x: number, y: number): number => u * (x - centreX) + v * (y - centreY);
  const { x, y } = boundsOf(plane);
  const radius = Math.max(span(x), span(y)) * 0.6;
  const binWidth = (2 * radius) / BINS;
  const classes = plane.classes.map(({ mean, covariance }) => {
    const [xx, xy, yy] = covariance ?? [0, 0, 0];
    const deviation = Math.sqrt(Math.max(0, u * u * xx + 2 * u * v * xy + v * v * yy));
    return { counts: new Array<number>(BINS).fill(0), outside: 0, mean: project(...mean), deviation };
  });
  result.points.cases.forEach((row, point) => {
    const [x, y] = [plane.xs[point], plane.ys[point]];
    if (row.class < 0 || x === null || y === null) return;
    const bin = Math.floor((project(x, y) + radius) / binWidth);
    if (bin >= 0 && bin < BINS) classes[row.class].counts[bin]++;
    else classes[row.class].outside++;
  });
  return { axis: 0, start: -radius, binWidth, classes, scores: [] };
}

export function directionFrame(result: Result, plane: Plane, theme: PlotTheme): Frame {
  return frameOf(result, plane, { zoom: null, equalAspect: suitsEqualAspect(plane), tallest: TALLEST }, theme);
}

export function directionPlot(
  result: Result,
  plane: Plane,
  { angle, hidden, frame }: { angle: number; hidden: Hidden; frame: Frame },
  theme: PlotTheme,
): Chart {
  const [fishersLine] = throughMean(result, plane, directionAt(fishersAngle(result, plane)), '', frame);
  const [line, arrow] = throughMean(result, plane, directionAt(angle), 'w', frame);
  const arrows = [fishersLine, { ...line, faint: false }, arrow];
  const notes = ['The solid line is your direction; the dashed one is Fisher’s.'];
  const view = { hidden: [...hidden, 'misclassified', 'atypical'] as Hidden, zoom: null, drag: null };
  return scatter(result, plane, view, { frame, levels: [0.95], arrows, notes }, theme);
}

/** J at every angle, with the user's direction and Fisher's marked. */
export function criterionPlot(result: Result, plane: Plane, angle: number, theme: PlotTheme): Chart {
  const at = (x: number): { x: number; y: number } => ({ x, y: criterionAt(result, plane, x) });
  const best = at(fishersAngle(result, plane));
  const curve = [...spaced([0, 180], 360).map(at), best];
  const margin = { ...MARGIN, left: 58 };
  const height = histogramHeight(theme);
  const x = numberAxis('x', 'Angle of w, in degrees', [0, 180], innerWidth(theme, margin));
  const top = 1.25 * Math.max(...curve.map(({ y }) => y)) || 1;
  const optimum = [{ ...best, y2: 0, text: 'Fisher’s optimum' }];
  const align = best.x < 60 ? 'left' : best.x > 120 ? 'right' : 'center';
  return chart(theme, {
    margin,
    height,
    notes: [
      'J is the scatter between the classes over the scatter within them, along w.',
      result.shrinkage > 0 && 'Shrinkage moves Fisher’s direction off the peak.',
    ],
    key: [pointerKey('your direction', theme)],
    encoding: {
      x: { ...x, axis: { ...x.axis, values: [0, 45, 90, 135, 180], tickCount: 5 } },
      y: numberAxis('y', 'J', [0, top], height),
    },
    parts: [
      { name: 'criterion', rows: curve, mark: { type: 'line', color: accent(theme), strokeWidth: 2 } },
      {
        name: 'optimum',
        rows: optimum,
        mark: { type: 'rule', strokeDash: [4, 4], opacity: 0.6 },
        encoding: { y2: { field: 'y2' } },
      },
      { name: 'optimum', rows: optimum, mark: { type: 'text', dy: -12, align }, encoding: { text: { field: 'text' } } },
      {
        name: 'chosen',
        rows: [at(angle)],
        mark: pointer(theme),
      },
    ],
  });
}
