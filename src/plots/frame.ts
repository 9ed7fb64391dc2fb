import type { Result } from '../contract/result';
import type { Plane } from '../contract/views';
import { coordinateTitle, leftMargin } from './axes';
import { clamp, extent, innerWidth, MARGIN, stretched, type Margin, type Range } from './chart';
import { LINE_HEIGHT, wrap } from './labels';
import type { PlotTheme } from './theme';

/** A rectangle in a plot's own units. */
export interface Box {
  x: Range;
  y: Range;
}

/** The part of a plane that is shown, and its size in pixels. */
export interface Frame extends Box {
  width: number;
  height: number;
  margin: Margin;
}

/** Classes' 95% ellipses reach this many standard deviations. */
const REACH = 2.5;
/** A point beyond this many times the width of all ellipses would crush the others into a corner. */
const FARTHEST = 3;

export function span([low, high]: Range): number {
  return high - low;
}

export function contains([low, high]: Range, value: number): boolean {
  return value >= low && value <= high;
}

/** The box that holds every class's ellipse, and every point that is not far out. */
export function boundsOf(plane: Plane): Box {
  const along = (values: Plane['xs'], side: 0 | 1): Range => {
    const ends = plane.classes.flatMap(({ mean, covariance }) => {
      const reach = REACH * Math.sqrt(covariance?.[2 * side] ?? 0);
      return [mean[side] - reach, mean[side] + reach];
    });
    const near = stretched(extent(ends), FARTHEST);
    const spreads = plane.classes.some(({ covariance }) => covariance?.[2 * side]);
    return stretched(
      extent(
        values.filter((value): value is number => value !== null && (!spreads || contains(near, value))).concat(ends),
      ),
      plane.xs.length > 0 ? 1.1 : 1.3,
    );
  };
  return { x: along(plane.xs, 0), y: along(plane.ys, 1) };
}

/** Shows all of `zoom`, or else of the plane. At equal aspect a unit is as long across as up. */
export function frameOf(
  result: Result,
  plane: Plane,
  { zoom, equalAspect, tallest = 460 }: { zoom: Box | null; equalAspect: boolean; tallest?: number },
  theme: PlotTheme,
): Frame {
  const bounds = boundsOf(plane);
  const { x, y } = zoom ?? bounds;
  const margin = { ...MARGIN, left: leftMargin(y) };
  const shape = equalAspect ? clamp(span(bounds.y) / span(bounds.x), 0.6, 0.9) : 0.7;
  const height = Math.round(Math.min(tallest, innerWidth(theme, margin) * shape));
  margin.left += LINE_HEIGHT * (wrap(coordinateTitle(result, plane.y), height, theme.measure).length - 1);
  const width = innerWidth(theme, margin);
  if (!equalAspect) return { x, y, width, height, margin };
  const unit = Math.max(span(x) / width, span(y) / height);
  const filled = (range: Range, pixels: number): Range => stretched(range, (unit * pixels) / span(range));
  return { x: filled(x, width), y: filled(y, height), width, height, margin };
}

/** Pixels from the frame's top left corner. */
export function toPixels(frame: Frame, x: number, y: number): [number, number] {
  return [((x - frame.x[0]) / span(frame.x)) * frame.width, ((frame.y[1] - y) / span(frame.y)) * frame.height];
}

/** The size of a plot of one share against another. */
export function unitSquare(theme: PlotTheme): Pick<Frame, 'margin' | 'width' | 'height'> {
  const margin = { ...MARGIN, top: 10 };
  const width = Math.min(theme.standalone ? 460 : 280, innerWidth(theme, margin));
  return { margin, width, height: Math.round(width * (theme.standalone ? 1 : 0.85)) };
}
