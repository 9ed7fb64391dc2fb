import { axisName, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { numberAxis } from './axes';
import { chart, extent, innerWidth, MARGIN, NAME_LABEL, stretched, type Chart } from './chart';
import { fitLabels, LINE_HEIGHT, widest, wrap } from './labels';
import { accent, type PlotTheme } from './theme';

export const WEIGHT_FORMS = {
  canonical: { title: 'Canonical weight', note: 'These depend on each feature’s units; standardized weights do not.' },
  standardized: { title: 'Standardized weight', note: 'Per within-class standard deviation, so features compare.' },
  unitLength: { title: 'Unit-length weight', note: 'The direction, scaled to length 1.' },
  structure: { title: 'Structure coefficient', note: 'Each feature’s within-class correlation with the scores.' },
} as const;

export interface WeightsView {
  axis: number;
  form: keyof typeof WEIGHT_FORMS;
  /** All features in their order, instead of bars for the largest. */
  line: boolean;
}

export const MOST_BARS = 20;
const BAR_STEP = 21;

/**
 * The wavelengths or the like that name the features of a spectrum: many numbers in order, spelled alike.
 * Names that only count the columns (V1, V2, ...) are not one.
 */
export function spectrumOf(features: string[]): number[] | null {
  if (features.length <= MOST_BARS) return null;
  const number = /\d+(?:[.,]\d+)?/;
  const spelling = features[0].replace(number, '#');
  if (!features.every((name) => number.test(name) && name.replace(number, '#') === spelling)) return null;
  const places = features.map((name) => Number(number.exec(name)?.[0].replace(',', '.')));
  const steps = places.slice(1).map((place, index) => place - places[index]);
  const ordered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  const counts = places.every(Number.isInteger) && places[0] <= MOST_BARS;
  return ordered && !counts ? places : null;
}

export function weightsPlot(result: Result, view: WeightsView, theme: PlotTheme): Chart {
  const values = (view.form === 'structure' ? result.structure : result.weights[view.form])[view.axis];
  const title = `${WEIGHT_FORMS[view.form].title} on ${axisName(view.axis)}`;
  return (view.line ? line : bars)(result.features, values, title, WEIGHT_FORMS[view.form].note, theme);
}

function tooltip(feature: string, value: number): object {
  return { title: feature, Value: Number(value.toPrecision(5)) };
}

function bars(features: string[], values: number[], title: string, note: string, theme: PlotTheme): Chart {
  const largest = values
    .map((x, feature) => ({ x, name: features[feature] }))
    .sort((first, second) => Math.abs(second.x) - Math.abs(first.x))
    .slice(0, MOST_BARS);
  const whole = largest.map(({ name }) => name);
  const room = theme.width * 0.45;
  const names = theme.standalone
    ? whole.map((name) => wrap(name, room, theme.measure))
    : fitLabels(whole, room, theme.measure).map((label) => [label]);
  const step = BAR_STEP + LINE_HEIGHT * (Math.max(...names.map((lines) => lines.length)) - 1);
  const margin = { ...MARGIN, left: widest(names.flat(), theme.measure) + 10 };
  const range = stretched(extent([0, ...largest.map(({ x }) => x)]), 1.08);
  return chart(theme, {
    margin,
    height: Math.max(84, step * names.length),
    names,
    notes: [features.length > MOST_BARS && `The ${MOST_BARS} largest of ${grouped(features.length)}.`, note],
    encoding: { x: numberAxis('x', title, range, innerWidth(theme, margin)) },
    parts: [
      {
        name: 'weights',
        rows: largest.map(({ x, name }, rank) => ({ x, rank, tooltip: tooltip(name, x) })),
        mark: { type: 'bar', color: accent(theme), height: { band: 0.7 }, cornerRadiusEnd: 2 },
        encoding: {
          y: {
            field: 'rank',
            type: 'ordinal',
            axis: {
              title: null,
              labelExpr: NAME_LABEL,
              labelOffset: { expr: `${-LINE_HEIGHT / 2} * (length(${NAME_LABEL}) - 1)` },
              labelColor: theme.ink,
            },
          },
          tooltip: { field: 'tooltip' },
        },
      },
      { name: 'zero', rows: [{ x: 0 }], mark: { type: 'rule', color: theme.muted } },
    ],
  });
}

function line(features: string[], values: number[], title: string, note: string, theme: PlotTheme): Chart {
  const spectrum = spectrumOf(features);
  const rows = values.map((y, feature) => ({
    x: spectrum?.[feature] ?? feature + 1,
    y,
    tooltip: tooltip(features[feature], y),
  }));
  const margin = { ...MARGIN, left: 64 };
  const height = 220;
  return chart(theme, {
    margin,
    height,
    notes: [`All ${grouped(features.length)} features.`, note],
    encoding: {
      x: numberAxis(
        'x',
        spectrum ? 'Place in the spectrum' : 'Feature number',
        extent(rows.map(({ x }) => x)),
        innerWidth(theme, margin),
      ),
      y: numberAxis('y', title, stretched(extent([0, ...values]), 1.08), height),
    },
    parts: [
      { name: 'weights', rows, mark: { type: 'line', color: accent(theme), strokeWidth: 1.2 } },
      {
        // Unseen targets for the tooltip, on the peaks where there are too many features for one each.
        name: 'peaks',
        rows: rows.toSorted((first, second) => Math.abs(second.y) - Math.abs(first.y)).slice(0, 1000),
        mark: { type: 'circle', opacity: 0, size: 80 },
        encoding: { tooltip: { field: 'tooltip' } },
      },
    ],
  });
}
