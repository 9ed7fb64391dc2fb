import type { Curve } from '../contract/statistics';
import { guideLine, pointer, pointerKey } from './annotations';
import { numberAxis } from './axes';
import { chart, type Chart } from './chart';
import { unitSquare } from './frame';
import { accent, type PlotTheme } from './theme';
import type { Counts } from './threshold';

export interface CurveView {
  kind: 'roc' | 'precisionRecall';
  /** The positive class's name. */
  positive: string;
  /** At the threshold. */
  counts: Counts;
  /** The counts are read off a binned curve. */
  approximate: boolean;
}

/** Of a curve's points, one is drawn for each step this long in its unit square. */
const DETAIL = 0.001;

function thinned<Point extends { x: number; y: number }>(points: Point[]): Point[] {
  let last = points[0];
  return points.filter((point, at) => {
    const isDrawn = at === 0 || at === points.length - 1 || Math.hypot(point.x - last.x, point.y - last.y) >= DETAIL;
    if (isDrawn) last = point;
    return isDrawn;
  });
}

/** The ROC or the precision-recall curve, with chance dashed and the threshold in force marked. */
export function curvePlot(curve: Curve, { kind, positive, counts, approximate }: CurveView, theme: PlotTheme): Chart {
  const roc = kind === 'roc';
  const rates = (hits: number, alarms: number): number[] => [
    hits / curve.positives,
    hits + alarms > 0 ? hits / (hits + alarms) : 1,
    alarms / curve.negatives,
  ];
  const pointOf = ([recall, precision, falseRate]: number[]): { x: number; y: number } =>
    roc ? { x: falseRate, y: recall } : { x: recall, y: precision };
  const points = thinned(
    [rates(0, 0), ...curve.truePositives.map((hits, at) => rates(hits, curve.falsePositives[at]))].map(pointOf),
  );
  const now = rates(counts.truePositives, counts.falsePositives);
  const [Recall, Precision, falseRate] = now.map((rate) => `${approximate ? '≈' : ''}${rate.toFixed(3)}`);
  const prevalence = curve.positives / (curve.positives + curve.negatives);
  const { margin, width, height } = unitSquare(theme);
  return chart(theme, {
    margin,
    width,
    height,
    notes: [
      roc ? `Area ${curve.area.toFixed(3)}.` : `Average precision ${curve.averagePrecision.toFixed(3)}.`,
      `Positive class: ${positive}.`,
      curve.heldOut ? 'From held-out rows.' : 'From the training rows, so it flatters the model.',
    ],
    key: [pointerKey('threshold', theme), { text: 'chance', line: { colour: theme.muted, dash: [4, 4] } }],
    encoding: {
      x: numberAxis('x', roc ? 'False positive rate' : 'Recall', [0, 1], width),
      y: numberAxis('y', roc ? 'True positive rate' : 'Precision', [0, 1], height),
    },
    parts: [
      {
        name: 'chance',
        rows: [0, 1].map((x) => ({ x, y: roc ? x : prevalence })),
        mark: guideLine(theme),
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
        rows: [{ ...pointOf(now), tooltip: { Recall, Precision, 'False positive rate': falseRate } }],
        mark: pointer(theme),
        encoding: { tooltip: { field: 'tooltip' } },
      },
    ],
  });
}
