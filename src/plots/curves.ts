import type { Curve } from '../contract/statistics';
import { pointer } from './annotations';
import { numberAxis } from './axes';
import { chart, innerWidth, MARGIN, type Chart } from './chart';
import { accent, type PlotTheme } from './theme';
import { countsAbove } from './threshold';

export interface CurveView {
  kind: 'roc' | 'precisionRecall';
  /** The positive class's name. */
  positive: string;
  threshold: number;
}

/** The ROC or the precision-recall curve, with chance dashed and the threshold in force marked. */
export function curvePlot(curve: Curve, { kind, positive, threshold }: CurveView, theme: PlotTheme): Chart {
  const roc = kind === 'roc';
  const pointAt = (hits: number, alarms: number): { x: number; y: number; tooltip: object } => {
    const [recall, falseRate] = [hits / curve.positives, alarms / curve.negatives];
    const precision = hits + alarms > 0 ? hits / (hits + alarms) : 1;
    const tooltip = {
      Recall: recall.toFixed(3),
      Precision: precision.toFixed(3),
      'False positive rate': falseRate.toFixed(3),
    };
    return roc ? { x: falseRate, y: recall, tooltip } : { x: recall, y: precision, tooltip };
  };
  const points = [
    pointAt(0, 0),
    ...curve.truePositives.map((hits, index) => pointAt(hits, curve.falsePositives[index])),
  ];
  const now = countsAbove(curve, threshold);
  const prevalence = curve.positives / (curve.positives + curve.negatives);
  const margin = { ...MARGIN, top: 6 };
  const width = Math.min(theme.standalone ? 360 : 280, innerWidth(theme, margin));
  const height = Math.round(width * (theme.standalone ? 1 : 0.85));
  return chart(theme, {
    margin,
    width,
    height,
    notes: [
      roc ? `Area ${curve.area.toFixed(3)}.` : `Average precision ${curve.averagePrecision.toFixed(3)}.`,
      `Positive class: ${positive}.`,
      curve.heldOut ? 'From held-out rows.' : 'From the training rows, so it flatters the model.',
    ],
    encoding: {
      x: numberAxis('x', roc ? 'False positive rate' : 'Recall', [0, 1], width),
      y: numberAxis('y', roc ? 'True positive rate' : 'Precision', [0, 1], height),
    },
    parts: [
      {
        name: 'chance',
        rows: [0, 1].map((x) => ({ x, y: roc ? x : prevalence })),
        mark: { type: 'line', color: theme.muted, strokeWidth: 1, strokeDash: [4, 4], opacity: 0.7 },
      },
      {
        name: 'curve',
        rows: points.map(({ x, y }, order) => ({ x, y, order })),
        // Average precision is the area under steps, not under straight joins.
        mark: { type: 'line', color: accent(theme), strokeWidth: 2, interpolate: roc ? 'linear' : 'step-before' },
        encoding: { order: { field: 'order', type: 'quantitative' } },
      },
      {
        name: 'threshold',
        rows: [pointAt(now.truePositives, now.falsePositives)],
        mark: pointer(theme),
        encoding: { tooltip: { field: 'tooltip' } },
      },
    ],
  });
}
