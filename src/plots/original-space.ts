import { axisName, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Plane } from '../contract/views';
import type { Arrow } from './annotations';
import type { Chart } from './chart';
import { decisionOn } from './decision';
import { boundsOf, frameOf, span, type Frame } from './frame';
import { regionsNote } from './regions';
import { isCrowded, scatter, type ScatterView } from './scatter';
import type { PlotTheme } from './theme';

export interface OriginalSpaceView extends ScatterView {
  equalAspect: boolean;
}

/** Equal aspect would flatten the points into a line where one feature spreads far more than the other. */
export function suitsEqualAspect(plane: Plane): boolean {
  const { x, y } = boundsOf(plane);
  return Math.max(span(x) / span(y), span(y) / span(x)) < 10;
}

/** The indices of a plane's two features. */
export function featuresOf({ x, y }: Plane): [number, number] {
  return ['feature' in x ? x.feature : 0, 'feature' in y ? y.feature : 0];
}

/** Two features as measured, with each class's Gaussian contours and the discriminant directions. */
export function originalSpacePlot(result: Result, plane: Plane, view: OriginalSpaceView, theme: PlotTheme): Chart {
  const frame = frameOf(result, plane, view, theme);
  // Weights are a direction to project on only in a plane of all features at true angles. Elsewhere, the class
  // means' covariance with the scores is drawn, which changes with its units just as the points do.
  const asWeights = result.features.length === 2 && view.equalAspect;
  const arrows = result.eigenvalues.slice(0, 2).flatMap((_, axis) => {
    const direction = featuresOf(plane).map((feature) =>
      asWeights ? result.weights.canonical[axis][feature] : covarianceOfMeans(result, feature, axis),
    );
    return throughMean(
      result,
      plane,
      direction,
      asWeights && result.classes.length === 2 ? 'w' : axisName(axis),
      frame,
    );
  });
  const decide = decisionOn(result, plane)?.decide;
  const levels = isCrowded(result) ? [0.5] : [0.5, 0.95];
  const notes = [
    `Contours hold ${levels.map((level) => `${100 * level}%`).join(' and ')} of each fitted Gaussian.`,
    !!decide && regionsNote(theme),
    !asWeights && 'An arrow shows how the class means change as that score rises.',
    result.features.length > 2 && `These are 2 of ${grouped(result.features.length)} features.`,
    result.scores.flattered &&
      result.features.length > 2 &&
      'Among so many features, some part the classes by chance alone.',
    !!result.preparation?.transforms.length && 'The values are transformed.',
  ];
  return scatter(result, plane, view, { frame, levels, decide, arrows, notes }, theme);
}

/** Between the classes, of a feature with the scores on an axis, times the number of rows. */
function covarianceOfMeans({ classes, means, grandMean, centroids }: Result, feature: number, axis: number): number {
  return classes.reduce(
    (sum, { count }, index) => sum + count * (means[index][feature] - grandMean[feature]) * centroids[index][axis],
    0,
  );
}

/** An arrow from the overall mean in a direction, on a faint line right across the frame. */
export function throughMean(result: Result, plane: Plane, [dx, dy]: number[], text: string, frame: Frame): Arrow[] {
  const [x, y] = featuresOf(plane).map((feature) => result.grandMean[feature]);
  const pixels = Math.hypot((dx / span(frame.x)) * frame.width, (dy / span(frame.y)) * frame.height);
  if (pixels === 0) return [];
  const at = (length: number): number[] => [x + (dx * length) / pixels, y + (dy * length) / pixels];
  const [head, start, end] = [at(0.3 * frame.height), at(-2 * frame.width), at(2 * frame.width)];
  return [
    { x: start[0], y: start[1], x2: end[0], y2: end[1], text: '', faint: true },
    { x, y, x2: head[0], y2: head[1], text },
  ];
}
