import { counted } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Histogram } from '../contract/views';
import { coordinateTitle, numberAxis } from './axes';
import { CASE_TOOLTIP, caseMarks, flagKey, flagsOn, type Hidden } from './cases';
import { byClass, chart, clamp, classNames, extent, innerWidth, labelWidth, MARGIN, NAME_LABEL } from './chart';
import { spaced, stretched, type Chart, type Part, type Range } from './chart';
import { brushing, type Brush } from './gestures';
import type { PlotTheme } from './theme';
import { flagPart } from './scatter';
import { shortNames } from './short-names';

export interface HistogramView {
  hidden: Hidden;
  /** Every class has the same area, however few its rows. */
  density: boolean;
  cutOff: number | null;
  brush?: Brush | null;
  /** For a direction that is not an axis. */
  title?: string;
}

/** More classes than this get a line each. */
const MOST_OVERLAID = 4;
const MOST_OUTLINED = 20;
const REACH = 3.5;

/** Counts would hide a class that is much rarer than another, and summaries have none. */
export function suitsDensity({ classes, fromSummaries }: Result): boolean {
  const [least, most] = extent(classes.map(({ count }) => count));
  return fromSummaries || most > 5 * least;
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
  const shown = result.classes.map((_, index) => index).filter((index) => !view.hidden.includes(index));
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
  const marks =
    stacked || histogram.scores.length === 0
      ? []
      : caseMarks(result, view.hidden, (point) => [histogram.scores[point], -0.045 * top]).filter(
          ({ flags }) => flags.length > 0,
        );

  const outlined = marks.length <= MOST_OUTLINED;
  const names = stacked ? shortNames(classNames(result)) : classNames(result);
  const labelLimit = labelWidth(names, theme.width / 4);
  const margin = { ...MARGIN, left: stacked ? labelLimit + 10 : 58, top: view.cutOff === null ? MARGIN.top : 22 };
  const height = stacked ? clamp(26 * shown.length, 160, 620) : histogramHeight(theme);
  const range = histogramRange(histogram);
  const y = numberAxis('y', view.density ? 'Density' : 'Rows', [marks.length > 0 ? -0.09 * top : 0, top], height);
  const lines = {
    title: null,
    values: shown.map((_, line) => floor(line)),
    labelLimit,
    labelOverlap: true,
    labelBaseline: 'bottom',
  } as const;
  const { color, shape } = byClass(result, theme);
  const outside = histogram.classes.reduce((sum, each) => sum + each.outside, 0);
  const title = view.title ?? `Score on ${coordinateTitle(result, { axis: histogram.axis })}`;

  return chart(theme, {
    margin,
    height,
    names,
    notes: [
      result.fromSummaries
        ? 'Class summaries hold no rows, so only the normal densities are drawn.'
        : 'Curves are fitted normal densities.',
      view.density && !result.fromSummaries && 'Each class is scaled to the same area.',
      outside > 0 && `Beyond the bins: ${counted(outside, 'row')}.`,
      marks.length > 0 && !outlined && `Below them lie the ${new Intl.ListFormat('en').format(flagsOn(marks))} rows.`,
      theme.standalone && outlined && flagKey(marks),
    ],
    encoding: {
      x: numberAxis('x', title, range, innerWidth(theme, margin), stacked),
      y: stacked
        ? {
            ...y,
            axis: {
              ...lines,
              labelExpr: NAME_LABEL.replace('datum.value', `[${shown.toReversed().join()}][datum.value]`),
            },
          }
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
        encoding: { color },
        ...(view.brush !== undefined &&
          !theme.standalone && { params: [brushing(['x'], view.brush, 'select', theme)] }),
      },
      outlined && flagPart(marks, 26, theme),
      marks.length > 0 && {
        name: 'cases',
        rows: marks,
        mark: { type: 'point', filled: true, size: 26, opacity: 0.9, clip: true, cursor: 'pointer' },
        encoding: { color, shape, tooltip: CASE_TOOLTIP },
      },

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
