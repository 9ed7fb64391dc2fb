import type { Preparation } from '../contract/fitting';
import type { Result } from '../contract/result';
import { leftMargin, numberAxis } from './axes';
import { shownClasses, type Hidden } from './cases';
import { chart, clamp, extent, innerWidth, MARGIN, stretched, type Chart } from './chart';
import { byClass, classKey } from './class-style';
import { featureAxis } from './spectrum';
import type { PlotTheme } from './theme';

type Profiles = NonNullable<Preparation['profiles']>;

/** Each class's mean across the columns, as they were read or as the transforms leave them. */
export function profilesPlot(
  result: Result,
  profiles: Profiles,
  { stage, hidden, note }: { stage: 'before' | 'after'; hidden: Hidden; note: string },
  theme: PlotTheme,
): Chart {
  const { places, title } = featureAxis(profiles.columns);
  const shown = shownClasses(result, hidden, theme);
  const rows = shown.flatMap((index) =>
    profiles[stage][index].map((y, column) => ({ class: index, x: places[column], y })),
  );
  const range = stretched(extent(rows.map(({ y }) => y)), 1.08);
  const margin = { ...MARGIN, left: leftMargin(range) };
  const height = clamp(Math.round(theme.width * 0.4), 150, 240);
  const { color, strokeDash } = byClass(result, theme);
  return chart(theme, {
    margin,
    height,
    notes: [note],
    key: classKey(result, shown, false, theme).map(({ text, symbol, line }) => ({
      text,
      line: line ?? { colour: symbol?.fill ?? theme.ink, dash: [] },
    })),
    encoding: {
      x: numberAxis('x', title, extent(places), innerWidth(theme, margin)),
      y: numberAxis('y', 'Class mean', range, height),
    },
    parts: [{ name: 'means', rows, mark: { type: 'line', strokeWidth: 1.2 }, encoding: { color, strokeDash } }],
  });
}
