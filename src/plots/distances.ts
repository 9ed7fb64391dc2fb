import type { Robustness } from '../contract/fitting';
import { counted, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { labelParts } from './annotations';
import { leftMargin, numberAxis } from './axes';
import { lineNoun, pointsPart, rowTooltip, shownClasses, type Hidden } from './cases';
import { chart, extent, innerWidth, MARGIN, type Chart, type Range } from './chart';
import { classKey } from './class-style';
import type { PlotTheme } from './theme';

/** The farthest rows are labelled, up to this many. */
const MOST_LABELLED = 5;

/** Each row's robust distance from its class against its classical one. Outliers that mask themselves lie top left. */
export function distancesPlot(result: Result, robustness: Robustness, hidden: Hidden, theme: PlotTheme): Chart {
  const { cutOff, setAside } = robustness;
  const marks = robustness.rows
    .filter((row) => !hidden.includes(row.class))
    .map((row) => ({
      row,
      class: row.class,
      x: row.classical,
      y: row.robust,
      tooltip: {
        ...rowTooltip(result, row),
        Robust: row.robust.toFixed(2),
        Classical: row.classical.toFixed(2),
        ...(row.setAside && { 'Set aside': 'yes' }),
      },
    }));
  const reach = (side: 'x' | 'y'): Range => [0, 1.1 * extent([0, cutOff, ...marks.map((mark) => mark[side])])[1]];
  const [x, y] = [reach('x'), reach('y')];
  const margin = { ...MARGIN, left: leftMargin(y) };
  const width = innerWidth(theme, margin);
  const frame = { x, y, margin, width, height: Math.round(Math.min(360, 0.65 * width)) };
  const labels = marks
    .filter(({ row }) => row.setAside)
    .slice(0, MOST_LABELLED)
    .map((mark) => ({ ...mark, text: mark.row.name ?? `${lineNoun(result).toLowerCase()} ${mark.row.line}` }));
  const cutOffs = [
    { x: 0, y: cutOff, x2: x[1], y2: cutOff },
    { x: cutOff, y: 0, x2: cutOff, y2: y[1] },
  ];
  return chart(theme, {
    ...frame,
    notes: [
      `Dashed lines are the cut-off, ${cutOff.toFixed(2)}. Above it, ${counted(setAside, 'row')} ${setAside === 1 ? 'was' : 'were'} set aside.`,
      robustness.rows.length < result.rowsUsed && `${grouped(robustness.rows.length)} rows are drawn.`,
    ],
    key: classKey(result, shownClasses(result, hidden, theme), false, theme).map(({ text, symbol }) => ({
      text,
      symbol,
    })),
    encoding: {
      x: numberAxis('x', 'Classical distance', x, frame.width),
      y: numberAxis('y', 'Robust distance', y, frame.height),
    },
    parts: [
      {
        name: 'cutOffs',
        rows: cutOffs,
        mark: { type: 'rule', color: theme.muted, strokeDash: [4, 4] },
        encoding: { x2: { field: 'x2' }, y2: { field: 'y2' } },
      },
      pointsPart('cases', result, marks.toReversed(), { size: 42, opacity: 0.8 }, theme),
      ...labelParts(labels, frame, theme),
    ],
  });
}
