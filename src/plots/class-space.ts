import type { ClassSpace, Result } from '../contract/result';
import type { Coordinate, Plane } from '../contract/views';
import type { Chart } from './chart';
import { frameOf } from './frame';
import { scatter, type ScatterView } from './scatter';
import type { PlotTheme } from './theme';

const GOLDEN_RATIO = 0.618034;

/** A class's two leading axes; the one twice where it has no other. */
export function coordinatesOf(spaces: ClassSpace[], space: number): [Coordinate, Coordinate] {
  return [0, Math.min(1, spaces[space].eigenvalues.length - 1)].map((axis) => ({ axis, space })) as [
    Coordinate,
    Coordinate,
  ];
}

/** All that a Result itself holds of a class's space. */
export function centroidPlane(spaces: ClassSpace[], space: number): Plane {
  const [x, y] = coordinatesOf(spaces, space);
  const classes = spaces[space].centroids.map((centroid): Plane['classes'][number] => ({
    mean: [centroid[0], centroid[1] ?? 0],
    covariance: null,
  }));
  return { x, y, xs: [], ys: [], classes };
}

/** All classes, seen in the space of one class of class-dependent LDA. */
export function classSpacePlot(result: Result, given: Plane, view: ScatterView, theme: PlotTheme): Chart {
  const flat = 'axis' in given.y && given.y.axis === 0;
  const plane = flat ? inStrips(result, given) : given;
  const notes = [
    'In its own space a class has unit variance along each axis.',
    'A row goes to the class whose centroid is nearest in that class’s space.',
    flat && 'There is one axis; rows are spread upward only to be seen.',
    plane.xs.length === 0 && 'Only the centroids are drawn.',
  ];
  const frame = frameOf(result, plane, { zoom: view.zoom, equalAspect: !flat }, theme);
  return scatter(result, plane, view, { frame, levels: [0.95], notes, flat }, theme);
}

/** Gives each class a strip of its own, and the unknowns one below them. */
function inStrips({ points }: Result, plane: Plane): Plane {
  return {
    ...plane,
    ys: plane.xs.map((_, point) => points.cases[point].class + 0.6 * (((point * GOLDEN_RATIO) % 1) - 0.5)),
    classes: plane.classes.map(({ mean }, index) => ({ mean: [mean[0], index], covariance: null })),
  };
}
