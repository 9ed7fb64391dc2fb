import { counted } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Histogram } from '../contract/views';
import { coordinateTitle, numberAxis, scoresNote } from './axes';
import {
  CASE_TOOLTIP,
  caseMarks,
  flagKey,
  flagsOn,
  isFlagged,
  outlinesPart,
  pointsPart,
  sampleNote,
  shownClasses,
  type Hidden,
} from './cases';
import {
  chart,
  clamp,
  extent,
  innerWidth,
  MARGIN,
  NAME_LABEL,
  spaced,
  stretched,
  type Chart,
  type Range,
} from './chart';
import { byClass, classKey, classLabels } from './class-style';
import { widest } from './labels';
import type { Part } from './part';
import type { PlotTheme } from './theme';

export interface HistogramView {
  hidden: Hidden;
  /** Every class has the same area, however few its rows. */
  density: boolean;
  cutOff: number | null;
  /** For a direction that is not an axis, along which only the rows of `Result.points` are counted. */
  title?: string;
}

/** More classes than this get a line each. */
const MOST_OVERLAID = 4;
const MOST_OUTLINED = 20;
const REACH = 3.5;

/** Counts would hide a class that is much rarer than another, and there are none until rows are scored. */
export function suitsDensity({ classes, training }: Result): boolean {
  const [least, most] = extent(classes.map(({ count }) => count));
  return !training || most > 5 * least;
}

export function histogramHeight({ width }: PlotTheme): number {
  return clamp(Math.round(width * 0.4), 150, 280);
}

/** The scores that the plot spans. */
export function histogramRange({ start, binWidth, classes }: Histogram): Range {
  const bins = classes[0].counts.length;
  if (bins > 0) return stretched([start, start + bins * binWidth], 1.08);
  return extent(classes.flatMap(({ mean, deviation }) => [mean - REACH * deviation, mean + REACH * deviation]));
}

/** The classes along one direction, on shared bins, each with its fitted normal density. */
export function histogramPlot(result: Result, histogram: Histogram, view: HistogramView, theme: PlotTheme): Chart {
  const shown = shownClasses(result, view.hidden, theme);
  const shapes = shown.map((index) => shapeOf(result, histogram, index, view.density));
  const peak = extent([
    0,
    ...shapes.flatMap(({ bars, curve }) =>
      (bars.length > 0 ? [...bars, ...curve.filter(({ y }) => y < 1.5 * tallest(bars))] : curve).map(({ y }) => y),
    ),
  ])[1];

  const stacked = result.classes.length > MOST_OVERLAID;
  const floor = (line: number): number => (stacked ? shown.length - 1 - line : 0);
  const placed = <Row extends { y: number }>(rows: Row[], line: number): object[] =>
    rows.map((row) => ({
      ...row,
      y: stacked ? floor(line) + Math.min(1.6, (1.3 * row.y) / peak) : row.y,
      y2: floor(line),
    }));
  const top = stacked ? shown.length + 0.4 : 1.06 * peak;
  // Flagged rows lie below the bars, or on their class's line.
  const level = (point: number): number => {
    const { class: own, predicted } = result.points.cases[point];
    return stacked ? floor(shown.indexOf(own < 0 ? predicted : own)) + 0.12 : -0.045 * top;
  };
  const marks =
    histogram.scores.length === 0
      ? []
      : caseMarks(result, view.hidden, (point) => [histogram.scores[point], level(point)]).filter(isFlagged);

  const outlined = marks.length <= MOST_OUTLINED;
  const { labels, numbered } = classLabels(result, theme.width * 0.3, theme);
  const left = stacked ? widest(labels, theme.measure) + 10 : 58;
  const margin = { ...MARGIN, left, top: view.cutOff === null ? MARGIN.top : 22 };
  const height = stacked ? Math.max(clamp(26 * shown.length, 160, 620), 14 * shown.length) : histogramHeight(theme);
  const range = histogramRange(histogram);
  const y = numberAxis(
    'y',
    view.density ? 'Density' : 'Rows',
    [marks.length > 0 && !stacked ? -0.09 * top : 0, top],
    height,
  );
  const lines = {
    title: null,
    values: shown.map((_, line) => floor(line)),
    labelExpr: NAME_LABEL,
    labelBaseline: 'bottom',
  } as const;
  const { color, strokeDash } = byClass(result, theme);
  const outside = histogram.classes.reduce((sum, each) => sum + each.outside, 0);
  const title = view.title ?? `Score on ${coordinateTitle(result, { axis: histogram.axis })}`;

  return chart(theme, {
    margin,
    height,
    names: shown.map((index) => labels[index]).toReversed(),
    key: [
      ...(stacked && !numbered ? [] : classKey(result, shown, stacked, theme)),
      ...(outlined ? flagKey(marks, theme) : []),
    ],
    notes: [
      view.title === undefined && scoresNote(result),
      result.fromSummaries
        ? 'Class summaries hold no rows, so only the normal densities are drawn.'
        : 'Curves are fitted normal densities.',
      view.density && !result.fromSummaries && 'Each class is scaled to the same area.',
      outside > 0 && `Beyond the bins: ${counted(outside, 'row')}.`,
      marks.length > 0 && !outlined && `Points are the ${new Intl.ListFormat('en').format(flagsOn(marks))} rows.`,
      view.title !== undefined && sampleNote(result),
    ],
    encoding: {
      x: numberAxis('x', title, range, innerWidth(theme, margin), stacked),
      y: stacked
        ? { ...y, axis: lines }
        : {
            ...y,
            axis: {
              ...y.axis,
              ...(!view.density && { tickMinStep: 1 }),
              labelExpr: "datum.value < 0 ? '' : datum.label",
            },
          },
    },
    parts: [
      {
        name: 'bars',
        rows: shapes.flatMap(({ bars }, line) => placed(bars, line)),
        mark: { type: 'rect', opacity: 0.45, x2Offset: -0.6, clip: true },
        encoding: { x2: { field: 'x2' }, y2: { field: 'y2' }, color, tooltip: CASE_TOOLTIP },
      },
      {
        name: 'curves',
        rows: shapes.flatMap(({ curve }, line) => placed(curve, line)),
        mark: { type: 'line', strokeWidth: stacked ? 1.4 : 2, clip: true },
        encoding: { color, strokeDash },
      },
      outlined && outlinesPart(marks, 26, theme),
      pointsPart('flagged', result, marks, { size: stacked ? 16 : 26, opacity: 0.9 }, theme),
      ...(view.cutOff === null ? [] : cutOffParts(view.cutOff, range, top)),
    ],
  });
}

interface Shape {
  bars: { class: number; x: number; x2: number; y: number; tooltip: object }[];
  curve: { class: number; x: number; y: number }[];
}

function tallest(bars: Shape['bars']): number {
  return Math.max(...bars.map(({ y }) => y));
}

function shapeOf(result: Result, { start, binWidth, classes }: Histogram, index: number, density: boolean): Shape {
  const { counts, outside, mean, deviation } = classes[index];
  const area = binWidth * counts.reduce((sum, count) => sum + count, outside);
  const bars = counts.flatMap((count, bin) => {
    if (count === 0) return [];
    const [x, x2] = [start + bin * binWidth, start + (bin + 1) * binWidth];
    const tooltip = { title: result.classes[index].name, Rows: count, From: x.toPrecision(3), To: x2.toPrecision(3) };
    return [{ class: index, x, x2, y: density ? count / area : count, tooltip }];
  });
  const curve = (deviation > 0 ? spaced([-REACH, REACH], 56) : []).map((z) => ({
    class: index,
    x: mean + z * deviation,
    y: ((density ? 1 : area) * Math.exp((-z * z) / 2)) / (deviation * Math.sqrt(2 * Math.PI)),
  }));
  return { bars, curve };
}

function cutOffParts(cutOff: number, range: Range, top: number): Part[] {
  const x = clamp(cutOff, ...range);
  const side = (x - range[0]) / (range[1] - range[0]);
  const text = `${cutOff < x ? '← ' : ''}cut-off ${Number(cutOff.toPrecision(3))}${cutOff > x ? ' →' : ''}`;
  const rows = [{ x, y: top, y2: 0, text, align: side < 0.1 ? 'left' : side > 0.9 ? 'right' : 'center' }];
  const label = { type: 'text', baseline: 'bottom', dy: -6, align: { expr: 'datum.align' } } as const;
  return [
    { name: 'cutOff', rows, mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { y2: { field: 'y2' } } },
    { name: 'cutOff', rows, mark: label, encoding: { text: { field: 'text' } } },
  ];
}
