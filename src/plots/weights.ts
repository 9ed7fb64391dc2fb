import type { Stability } from '../contract/fitting';
import { axisName, counted, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { numberAxis } from './axes';
import { barsPlot, MOST_BARS, type Bar } from './bars';
import { chart, extent, innerWidth, MARGIN, stretched, type Chart } from './chart';
import { percentLabel } from './labels';
import { featureAxis } from './spectrum';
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
  /** All features in their order, instead of bars for the most important. */
  line: boolean;
  /** The features that get a bar, the most important first. */
  leading: number[];
  beatsChance: boolean;
}

/** One feature's weight, with its bootstrap interval where it has one. */
type Weight = (feature: number) => Bar;

export function weightsPlot(result: Result, view: WeightsView, theme: PlotTheme): Chart {
  const { axis, form } = view;
  const { features, stability } = result;
  const values = (form === 'structure' ? result.structure : result.weights[form])[axis];
  const intervals = (form === 'standardized' || form === 'structure' ? stability?.[form][axis] : null) ?? [];
  const intervalOf = new Map(intervals.map((interval, place) => [stability?.features[place], interval]));
  const weight: Weight = (feature) => {
    const interval = intervalOf.get(feature);
    const tooltip = {
      Value: Number(values[feature].toPrecision(5)),
      ...(interval && { '95% interval': interval.map((end) => Number(end.toPrecision(3))).join(' to ') }),
    };
    return { name: features[feature], value: values[feature], interval, tooltip };
  };

  const title = `${WEIGHT_FORMS[form].title} on ${axisName(axis)}`;
  const notes = [
    WEIGHT_FORMS[form].note,
    !view.beatsChance && 'The model is not clearly better than chance, so these may be noise.',
    !!stability &&
      (intervals.length > 0
        ? `Error bars are 95% intervals from ${counted(stability.replicates, 'bootstrap resample')}.`
        : 'The standardized weights and structure coefficients of the leading axes have intervals.'),
  ];
  if (view.line) return line(features, weight, title, notes, theme);
  const cut = features.length > MOST_BARS && `The ${MOST_BARS} most important of ${grouped(features.length)} features.`;
  return barsPlot(view.leading.map(weight), { title, notes: [cut, ...notes] }, theme);
}

function line(features: string[], weight: Weight, title: string, notes: (string | false)[], theme: PlotTheme): Chart {
  const { places, title: across } = featureAxis(features);
  const weights = places.map((x, feature) => ({ x, ...weight(feature) }));
  const intervals = weights.flatMap(({ x, interval }) => (interval ? [{ x, y: interval[0], y2: interval[1] }] : []));
  const reach = [0, ...weights.flatMap(({ value, interval = [] }) => [value, ...interval])];
  const peaks = weights.toSorted((first, second) => Math.abs(second.value) - Math.abs(first.value)).slice(0, 1000);
  const margin = { ...MARGIN, left: 64 };
  const height = 220;
  return chart(theme, {
    margin,
    height,
    notes: [`All ${grouped(features.length)} features.`, ...notes],
    encoding: {
      x: numberAxis('x', across, extent(places), innerWidth(theme, margin)),
      y: numberAxis('y', title, stretched(extent(reach), 1.08), height),
    },
    parts: [
      intervals.length > 0 && {
        name: 'intervals',
        rows: intervals,
        mark: { type: 'rule', color: theme.muted, opacity: 0.5 },
        encoding: { y2: { field: 'y2' } },
      },
      {
        name: 'weights',
        rows: weights.map(({ x, value }) => ({ x, y: value })),
        mark: { type: 'line', color: accent(theme), strokeWidth: 1.2 },
      },
      {
        // Unseen targets for the tooltip, on the peaks where there are too many features for one each.
        name: 'peaks',
        rows: peaks.map(({ x, name, value, tooltip }) => ({ x, y: value, tooltip: { title: name, ...tooltip } })),
        mark: { type: 'circle', opacity: 0, size: 80 },
        encoding: { tooltip: { field: 'tooltip' } },
      },
    ],
  });
}

/** How often the bootstrap's refits selected each feature. */
export function selectionPlot(
  { replicates }: Stability,
  selected: NonNullable<Stability['selected']>,
  theme: PlotTheme,
): Chart {
  const bars = selected
    .slice(0, MOST_BARS)
    .map(({ feature, share }) => ({ name: feature, value: share, tooltip: { Selected: percentLabel(share) } }));
  const notes = [
    `Features were selected afresh in each of ${counted(replicates, 'bootstrap resample')}.`,
    selected.length > MOST_BARS && `These are the ${MOST_BARS} selected most often.`,
  ];
  return barsPlot(bars, { title: 'Share of resamples', notes, axis: { format: '.0%' } }, theme);
}
