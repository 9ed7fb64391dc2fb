import { counted, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Plane } from '../contract/views';
import { arrowParts, labelParts, type Arrow } from './annotations';
import { coordinateTitle, numberAxis } from './axes';
import { CASE_TOOLTIP, caseMarks, flagKey, FLAGS, type CaseMark, type Hidden } from './cases';
import { byClass, chart, clamp, classNames, spaced, type Chart, type Part } from './chart';
import type { Decide } from './decision';
import { contains, type Box, type Frame } from './frame';
import { brushing, panning, type Brush, type Drag } from './gestures';
import type { PlotTheme } from './theme';
import { regionParts } from './regions';
import { shortNames } from './short-names';

/** How the user has set any plot of a plane. */
export interface ScatterView {
  hidden: Hidden;
  zoom: Box | null;
  brush: Brush | null;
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

/** With this many classes, wide ellipses would hide one another. */
export function isCrowded({ classes }: Result): boolean {
  return classes.length > 6;
}

/** Rows, centroids and class ellipses on a plane: what the plots of scores and of features share. */
export function scatter(result: Result, plane: Plane, view: ScatterView, scene: Scene, theme: PlotTheme): Chart {
  const { frame, decide, arrows = [] } = scene;
  const { color, shape } = byClass(result, theme);
  const classes = plane.classes
    .map((moments, index) => ({ ...moments, class: index }))
    .filter((each) => !view.hidden.includes(each.class));
  const marks = plane.xs.length > 0 ? caseMarks(result, view.hidden, (at) => [plane.xs[at], plane.ys[at]]) : [];
  const labels = shortNames(classNames(result));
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
  const size = Math.round(42 - 15 * crowd);
  const { total, cases } = result.points;
  const beyond = view.zoom ? 0 : marks.filter(({ x, y }) => !contains(frame.x, x) || !contains(frame.y, y)).length;
  const y = numberAxis('y', coordinateTitle(result, plane.y), frame.y, frame.height, !decide);
  const tips = arrows.map(({ y: tail, x2, y2, text }) => ({ x: x2, y: y2, text, below: y2 < tail }));
  const gestures = view.drag && [
    brushing(scene.flat ? ['x'] : ['x', 'y'], view.brush, view.drag, theme),
    panning(view.drag),
  ];

  return chart(theme, {
    ...frame,
    names: classNames(result),
    notes: [
      ...scene.notes,
      marks.length > 0 &&
        cases.length < total &&
        `A sample of ${grouped(cases.length)} of ${counted(total, 'row')} is drawn.`,
      beyond > 0 && `Far outside the frame: ${counted(beyond, 'row')}.`,
      result.fromSummaries && 'Class summaries hold no rows, so there are no points.',
      theme.standalone && flagKey(marks),
    ],
    encoding: {
      x: numberAxis('x', coordinateTitle(result, plane.x), frame.x, frame.width, !decide),
      y: scene.flat ? { ...y, axis: null } : y,
    },
    parts: [
      ...(decide ? regionParts(decide, frame, color, theme) : []),
      flagPart(marks, size, theme),
      marks.length > 0 && {
        name: 'cases',
        rows: marks,
        mark: { type: 'point', filled: true, size, opacity: 0.8 - 0.15 * crowd, clip: true, cursor: 'pointer' },
        encoding: { color, shape, tooltip: CASE_TOOLTIP },
      },
      {
        name: 'ellipses',
        rows: ellipses,
        mark: { type: 'line', strokeWidth: 1.4, clip: true },
        encoding: { color, detail: { field: 'level' }, order: { field: 'order', type: 'quantitative' } },
      },

      ...arrowParts(arrows, frame, theme),
      {
        name: 'centroids',
        rows: centroids,
        mark: { type: 'point', filled: true, size: 130, opacity: 1, stroke: theme.ink, strokeWidth: 1.5, clip: true },
        encoding: { color, shape, tooltip: CASE_TOOLTIP },
        ...(gestures && !theme.standalone && { params: gestures }),
      },
      ...labelParts([...centroids, ...tips], frame, theme),
    ],
  });
}

/** Outlines round the flagged marks, which are `size` in area. The more there are, the fainter. */
export function flagPart(marks: CaseMark[], size: number, theme: PlotTheme): Part | false {
  const rows = marks.flatMap(({ x, y, flags }) => flags.map((flag) => ({ x, y, shape: FLAGS[flag].shape })));
  const outline = { shape: { expr: 'datum.shape' }, size: size * 2.4 + 24, color: theme.ink, strokeWidth: 1 };
  const opacity = rows.length > 300 ? 0.22 : rows.length > 30 ? 0.45 : 0.9;
  return rows.length > 0 && { name: 'flags', rows, mark: { type: 'point', ...outline, opacity, clip: true } };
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
