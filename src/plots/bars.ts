import { numberAxis } from './axes';
import { chart, extent, innerWidth, MARGIN, NAME_LABEL, stretched, type Chart, type Range } from './chart';
import { fitLabels, LINE_HEIGHT, widest, wrap } from './labels';
import { accent, type PlotTheme } from './theme';

/** A named value, and the interval of its error bar. */
export interface Bar {
  name: string;
  value: number;
  interval?: Range;
  tooltip: Record<string, string | number>;
}

export const MOST_BARS = 20;
const BAR_STEP = 21;
/** On screen, names that need more lines than this are shortened instead. */
const MOST_LINES = 2;

/** Bars from zero, one under another. `title` is the value's. */
export function barsPlot(
  bars: Bar[],
  {
    title,
    notes,
    axis,
  }: { title: string; notes: (string | false)[]; axis?: { format?: string; tickMinStep?: number } },
  theme: PlotTheme,
): Chart {
  const whole = bars.map(({ name }) => name);
  const room = theme.width * 0.45;
  const wrapped = whole.map((name) => wrap(name, room, theme.measure));
  const names =
    theme.standalone || wrapped.every((lines) => lines.length <= MOST_LINES)
      ? wrapped
      : fitLabels(whole, room, theme.measure).map((label) => [label]);
  const step = BAR_STEP + LINE_HEIGHT * (Math.max(...names.map((lines) => lines.length)) - 1);
  const margin = { ...MARGIN, left: widest(names.flat(), theme.measure) + 10 };
  const range = stretched(extent([0, ...bars.flatMap(({ value, interval = [] }) => [value, ...interval])]), 1.08);
  const x = numberAxis('x', title, range, innerWidth(theme, margin));
  const labelOffset = { expr: `${-LINE_HEIGHT / 2} * (length(${NAME_LABEL}) - 1)` };
  const y = {
    field: 'rank',
    type: 'ordinal',
    axis: { title: null, labelExpr: NAME_LABEL, labelOffset, labelColor: theme.ink },
  } as const;
  const intervals = bars.flatMap(({ interval }, rank) => (interval ? [{ x: interval[0], x2: interval[1], rank }] : []));
  return chart(theme, {
    margin,
    height: Math.max(84, step * names.length),
    names,
    notes,
    encoding: { x: { ...x, axis: { ...x.axis, ...axis } } },
    parts: [
      {
        name: 'bars',
        rows: bars.map(({ name, value, tooltip }, rank) => ({ x: value, rank, tooltip: { title: name, ...tooltip } })),
        // An error bar must show against its bar.
        mark: {
          type: 'bar',
          color: accent(theme),
          opacity: intervals.length > 0 ? 0.5 : 1,
          height: { band: 0.7 },
          cornerRadiusEnd: 2,
        },
        encoding: { y, tooltip: { field: 'tooltip' } },
      },
      intervals.length > 0 && {
        name: 'intervals',
        rows: intervals,
        mark: { type: 'rule', strokeWidth: 1.5 },
        encoding: { y, x2: { field: 'x2' } },
      },
      { name: 'zero', rows: [{ x: 0 }], mark: { type: 'rule', color: theme.muted } },
    ],
  });
}
