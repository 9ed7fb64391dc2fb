import type { GridPoint, Tuning } from '../contract/fitting';
import { grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { pointer, pointerKey } from './annotations';
import { numberAxis } from './axes';
import { barsPlot, MOST_BARS } from './bars';
import { chart, MARGIN, NAME_LABEL, type Chart } from './chart';
import { percentLabel } from './labels';
import type { Part } from './part';
import { accent, type PlotTheme } from './theme';

export type Setting = keyof GridPoint;

interface SettingTraits {
  title: string;
  /** Its value on an axis, and in a phrase. */
  label: (point: GridPoint) => string;
  phrase: (label: string) => string;
  /** Orders its values along the axis. */
  rank: (point: GridPoint) => number;
}

export const SETTINGS: Record<Setting, SettingTraits> = {
  top: {
    title: 'Features kept',
    label: ({ top }) => (top === null ? 'all' : grouped(top)),
    phrase: (label) => `${label} features`,
    rank: ({ top }) => top ?? Number.MAX_VALUE,
  },
  shrinkage: {
    title: 'Shrinkage',
    label: ({ shrinkage }) => String(shrinkage),
    phrase: (label) => `shrinkage ${label}`,
    rank: ({ shrinkage }) => (shrinkage === 'auto' ? -1 : shrinkage),
  },
  blend: {
    title: 'Blend',
    label: ({ blend }) => (blend === null ? 'none' : String(blend)),
    phrase: (label) => (label === 'none' ? 'no blend' : `blend ${label}`),
    rank: ({ blend }) => blend ?? 2,
  },
  asinh: {
    title: 'Transform',
    label: ({ asinh }) => (asinh ? 'log-like' : 'no transform'),
    phrase: (label) => label,
    rank: ({ asinh }) => Number(asinh),
  },
};

function describe(point: GridPoint, settings: Setting[]): string {
  return settings.map((key) => SETTINGS[key].phrase(SETTINGS[key].label(point))).join(', ');
}

/** The inner validation's error against one setting, with a line for each combination of the others that `varied`. */
export function tuningPlot(
  result: Result,
  tuning: Tuning,
  { setting, varied }: { setting: Setting; varied: Setting[] },
  theme: PlotTheme,
): Chart {
  const { title, label, rank } = SETTINGS[setting];
  const others = varied.filter((key) => key !== setting);
  const names = [...new Set(tuning.tried.toSorted((first, second) => rank(first) - rank(second)).map(label))];
  const measure = result.costs || result.settings.priors !== 'proportional' ? 'Weighted error' : 'Error';
  const rows = tuning.tried.map((point) => ({
    x: names.indexOf(label(point)),
    y: point.error,
    line: describe(point, others),
    tooltip: {
      title: describe(point, varied),
      [measure]: percentLabel(point.error),
    },
  }));
  const chosen = rows[tuning.chosen];
  const height = 180;
  const y = numberAxis('y', measure, [0, 1.1 * Math.max(...rows.map((row) => row.y)) || 1], height);
  const axis = { title, labelExpr: NAME_LABEL, labelAngle: 0, labelOverlap: true, labelSeparation: 4 };
  const tooltip = { field: 'tooltip' };
  const series = (name: string, own: object[], color: string, opacity: number): Part[] => [
    {
      name,
      rows: own,
      mark: { type: 'line', color, opacity, strokeWidth: 1.4 },
      encoding: { detail: { field: 'line' } },
    },
    { name, rows: own, mark: { type: 'circle', color, opacity, size: 26 }, encoding: { tooltip } },
  ];
  return chart(theme, {
    margin: { ...MARGIN, left: 56 },
    height,
    names,
    notes: [
      `The large dot was chosen: ${chosen.tooltip.title}.`,
      others.length > 0 && 'Faint lines have other values of the other settings.',
      'These errors, of the inner validation, made the choice, so they flatter it.',
    ],
    key: [pointerKey('chosen', theme)],
    encoding: {
      x: { field: 'x', type: 'ordinal', scale: { domain: [...names.keys()] }, axis },
      y: { ...y, axis: { ...y.axis, format: '.1~%' } },
    },
    parts: [
      ...series(
        'others',
        rows.filter(({ line }) => line !== chosen.line),
        theme.muted,
        0.3,
      ),
      ...series(
        'tried',
        rows.filter(({ line }) => line === chosen.line),
        accent(theme),
        1,
      ),
      { name: 'chosen', rows: [chosen], mark: pointer(theme), encoding: { tooltip } },
    ],
  });
}

/** In how many folds of the validation each choice won. */
export function winsPlot(tuning: Tuning, varied: Setting[], theme: PlotTheme): Chart {
  const winners = tuning.tried.filter(({ wins }) => wins > 0).sort((first, second) => second.wins - first.wins);
  const bars = winners
    .slice(0, MOST_BARS)
    .map((point) => ({ name: describe(point, varied), value: point.wins, tooltip: { Folds: point.wins } }));
  const notes = [
    'Each fold of the validation chose for itself, so the validated error covers the choice.',
    winners.length > MOST_BARS && `The ${MOST_BARS} most frequent of ${winners.length} winners.`,
  ];
  return barsPlot(bars, { title: 'Folds won', notes, axis: { tickMinStep: 1 } }, theme);
}
