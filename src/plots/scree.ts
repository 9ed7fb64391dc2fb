import { METHOD_TRAITS } from '../contract/methods';
import { axisName } from '../contract/phrases';
import type { Result } from '../contract/result';
import { numberAxis } from './axes';
import { chart, clamp, MARGIN, NAME_LABEL, type Chart } from './chart';
import { percentLabel } from './labels';
import { accent, type PlotTheme } from './theme';

const MOST_AXES = 30;

/** Each axis's share of the separation, and their running total. */
export function screePlot({ shares, eigenvalues, axesUsed, method }: Result, theme: PlotTheme): Chart {
  let total = 0;
  const rows = shares.slice(0, MOST_AXES).map((share, axis) => {
    total += share;
    const [Share, Total] = [share, total].map(percentLabel);
    const tooltip = { title: axisName(axis), Eigenvalue: Number(eigenvalues[axis].toPrecision(5)), Share, Total };
    return { axis, share, total, used: axis < axesUsed, tooltip };
  });
  const height = clamp(Math.round(theme.width * 0.6), 140, 180);
  const y = numberAxis('share', 'Share of separation', [0, 1.04], height);
  const tooltip = { field: 'tooltip' };
  return chart(theme, {
    margin: { ...MARGIN, left: 56, top: 4, bottom: 24 },
    height,
    names: rows.map(({ axis }) => axisName(axis)),
    notes: [
      'The line is the running total.',
      METHOD_TRAITS[method].isLinear && axesUsed < shares.length && 'Faint axes are not used to classify.',
      shares.length > MOST_AXES && `The first ${MOST_AXES} of ${shares.length} axes.`,
    ],
    encoding: {
      x: {
        field: 'axis',
        type: 'ordinal',
        axis: { title: null, labelExpr: NAME_LABEL, labelAngle: 0, labelOverlap: true, labelSeparation: 4 },
      },
    },
    parts: [
      {
        name: 'axes',
        rows,
        mark: {
          type: 'bar',
          color: accent(theme),
          width: { band: 0.6 },
          cornerRadiusEnd: 2,
          opacity: { expr: 'datum.used ? 1 : 0.35' },
        },
        encoding: { y: { ...y, axis: { ...y.axis, format: '.0%', tickCount: 4 } }, tooltip },
      },
      {
        name: 'axes',
        rows,
        mark: { type: 'line', color: theme.muted, strokeWidth: 1.2, point: { color: theme.ink, size: 24 } },
        encoding: { y: { field: 'total', type: 'quantitative' }, tooltip },
      },
    ],
  });
}
