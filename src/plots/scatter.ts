import { counted } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Plane } from '../contract/views';
import { arrowParts, labelParts, labelRoom, type Arrow } from './annotations';
import { coordinateTitle, numberAxis } from './axes';
import {
  CASE_TOOLTIP,
  caseMarks,
  flagKey,
  isFlagged,
  outlinesPart,
  pointsPart,
  sampleNote,
  shownClasses,
  type Hidden,
} from './cases';
import { chart, clamp, spaced, type Chart } from './chart';
import { byClass, classKey, classLabels } from './class-style';
import type { Decide } from './decision';
import { contains, type Box, type Frame } from './frame';
import { panning, type Drag } from './gestures';
import type { Part } from './part';
import { regionParts } from './regions';
import { SHAPES, type PlotTheme } from './theme';

/** How the user has set any plot of a plane. */
export interface ScatterView {
  hidden: Hidden;
  zoom: Box | null;
  /** Null for a plot that neither pans nor selects. */
  drag: Drag | null;
}

/** What one kind of plot adds to the points. */
export interface Scene {
  frame: Frame;
  /** The share of a fitted Gaussian that each of its ellipses holds. */
  levels: number[];
  decide?: Decide;
  arrows?: Arrow[];
  notes: (string | false | null)[];
  /** The plane's y only spreads the points out. */
  flat?: boolean;
}

/** More flagged rows than this would bury the centroids, which then lie on top. */
const MOST_ON_TOP = 100;

/** With this many classes, wide ellipses would hide one another. */
export function isCrowded({ classes }: Result): boolean {
  return classes.length > 6;
}

/** Rows, centroids and class ellipses on a plane: what the plots of scores and of features share. */
export function scatter(result: Result, plane: Plane, view: ScatterView, scene: Scene, theme: PlotTheme): Chart {
  const { frame, decide, arrows = [] } = scene;
  const { color, shape, strokeDash } = byClass(result, theme);
  const shown = shownClasses(result, view.hidden, theme);
  const classes = shown.map((index) => ({ ...plane.classes[index], class: index }));
  const marks = plane.xs.length > 0 ? caseMarks(result, view.hidden, (at) => [plane.xs[at], plane.ys[at]]) : [];
  const { labels, numbered } = classLabels(result, labelRoom(frame), theme);
  const centroids = classes.map(({ mean: [x, y], class: index }) => {
    const { name, count } = result.classes[index];
    return { x, y, class: index, text: labels[index], tooltip: { title: name, Centroid: counted(count, 'row') } };
  });
  const ellipses = classes.flatMap((each) =>
    scene.levels.flatMap((level) =>
      ellipse(each, level).map(([x, y], order) => ({ x, y, order, level, class: each.class })),
    ),
  );
  const crowd = clamp(Math.log10(Math.max(1, marks.length)) - 2, 0, 2);
  const size = Math.round((42 - 15 * crowd) * clamp(frame.width / 400, 0.6, 1));
  const look = { size, opacity: 0.8 - 0.15 * crowd };
  const beyond = view.zoom ? 0 : marks.filter(({ x, y }) => !contains(frame.x, x) || !contains(frame.y, y)).length;
  const y = numberAxis('y', coordinateTitle(result, plane.y), frame.y, frame.height, !decide);
  const tips = arrows.map(({ y: tail, x2, y2, text }) => ({ x: x2, y: y2, text, below: y2 < tail }));
  const flagged = marks.filter(isFlagged);
  const flaggedParts = [outlinesPart(flagged, size, theme), pointsPart('flagged', result, flagged, look, theme)];
  const centroidsPart: Part = {
    name: 'centroids',
    rows: centroids,
    mark: { type: 'point', filled: true, size: 130, opacity: 1, stroke: theme.ink, strokeWidth: 1.5, clip: true },
    encoding: { color, shape, tooltip: CASE_TOOLTIP },
    ...(view.drag && !theme.standalone && { params: [panning(view.drag)] }),
  };

  return chart(theme, {
    ...frame,
    notes: [
      ...scene.notes,
      marks.length > 0 && sampleNote(result),
      beyond > 0 &&
        `Far outside the frame: ${counted(beyond, result.points.cases.length < result.points.total ? 'drawn row' : 'row')}.`,
      result.fromSummaries && 'Class summaries hold no rows, so there are no points.',
    ],
    key: [
      ...classKey(result, shown, numbered, theme),
      { text: 'centroid', symbol: { shape: SHAPES.circle, fill: '#c8c8c8', stroke: theme.ink } },
      ...flagKey(marks, theme),
    ],
    encoding: {
      x: numberAxis('x', coordinateTitle(result, plane.x), frame.x, frame.width, !decide),
      y: scene.flat ? { ...y, axis: null } : y,
    },
    parts: [
      ...(decide ? regionParts(decide, frame, color, theme) : []),
      pointsPart(
        'cases',
        result,
        marks.filter((mark) => !isFlagged(mark)),
        look,
        theme,
      ),
      {
        name: 'ellipses',
        rows: ellipses,
        mark: { type: 'line', strokeWidth: 1.4, clip: true },
        encoding: { color, strokeDash, detail: { field: 'level' }, order: { field: 'order', type: 'quantitative' } },
      },
      ...arrowParts(arrows, frame, theme),
      ...(flagged.length > MOST_ON_TOP ? [...flaggedParts, centroidsPart] : [centroidsPart, ...flaggedParts]),
      ...labelParts([...centroids, ...tips], frame, theme),
    ],
  });
}

/** The contour that holds `level` of a Gaussian: a circle of radius sqrt(-2 ln(1 - level)), mapped by Cholesky. */
export function ellipse({ mean, covariance }: Plane['classes'][number], level: number): [number, number][] {
  if (!covariance) return [];
  const [xx, xy, yy] = covariance;
  const radius = Math.sqrt(-2 * Math.log(1 - level));
  const across = Math.sqrt(xx);
  const shear = across > 0 ? xy / across : 0;
  const up = Math.sqrt(Math.max(0, yy - shear ** 2));
  return spaced([0, 2 * Math.PI], 72).map((angle) => {
    const [u, v] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return [mean[0] + across * u, mean[1] + shear * u + up * v];
  });
}
