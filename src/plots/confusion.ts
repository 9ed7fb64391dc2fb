import { grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { chart, clamp, classNames, labelWidth, NAME_LABEL, type Chart } from './chart';
import { classColour, type PlotTheme } from './theme';
import { shortNames } from './short-names';

export interface ConfusionView {
  /** [actual][predicted] */
  counts: number[][];
  /** The cell that filters the cases. */
  chosen: { class?: number; predicted?: number } | null;
  note: string;
}

const MOST_WITH_ZEROS = 30;

/** Actual classes down, predicted across. A cell's depth of colour is its share of the actual class. */
export function confusionPlot(result: Result, { counts, chosen, note }: ConfusionView, theme: PlotTheme): Chart {
  const fullNames = classNames(result);
  const names = shortNames(fullNames);
  const labelLimit = labelWidth(names, Math.min(150, theme.width * 0.28));
  const left = labelLimit + 26;
  const cell = Math.min(76, (theme.width - left - 4) / names.length);
  const turned = labelLimit > cell + (names.length > 3 ? 0 : 24);
  const rows = counts.flatMap((row, actual) => {
    const total = row.reduce((sum, count) => sum + count, 0);
    return row.flatMap((count, predicted) => {
      if (count === 0 && names.length > MOST_WITH_ZEROS) return [];
      const share = count / (total || 1);
      const tooltip = {
        Actual: fullNames[actual],
        Predicted: fullNames[predicted],
        Rows: grouped(count),
        Share: `${(100 * share).toFixed(1)}% of the class`,
      };
      const text = count === 0 && names.length > 5 ? '' : grouped(count);
      const depth = count === 0 ? 0 : 0.14 + 0.36 * Math.sqrt(share);
      return [
        {
          actual,
          predicted,
          count,
          text,
          depth,
          chosen: chosen?.class === actual && chosen.predicted === predicted,
          tooltip,
        },
      ];
    });
  });
  const scale = { domain: names.map((_, index) => index), paddingInner: cell > 12 ? 0.05 : 0 };
  const axis = {
    labelExpr: NAME_LABEL,
    labelLimit,
    labelOverlap: cell < 12,
    labelColor: theme.ink,
    titleColor: theme.muted,
  };
  const across = turned ? { labelAngle: -90 } : { labelAngle: 0, labelLimit: cell - 2 };
  const digits = grouped(Math.max(...result.classes.map(({ count }) => count))).length;
  const fontSize = Math.min(13, cell / (0.62 * digits + 0.3));
  const [right, wrong] = [classColour(0, theme.dark), classColour(1, theme.dark)];
  return chart(theme, {
    margin: { left, right: 4, top: 4, bottom: turned ? labelLimit + 26 : 38 },
    width: Math.floor(cell * names.length),
    height: Math.floor(clamp(cell, 0, 60) * names.length),
    names,
    notes: [note],
    encoding: {
      x: { field: 'predicted', type: 'ordinal', scale, axis: { ...axis, ...across, title: 'Predicted' } },
      y: { field: 'actual', type: 'ordinal', scale, axis: { ...axis, title: 'Actual' } },
    },
    parts: [
      {
        name: 'cells',
        rows,
        mark: {
          type: 'rect',
          cursor: 'pointer',
          fill: { expr: `datum.actual === datum.predicted ? '${right}' : '${wrong}'` },
          fillOpacity: { expr: 'datum.depth' },
          stroke: theme.ink,
          strokeWidth: { expr: 'datum.chosen ? 2 : 0' },
        },
        encoding: { tooltip: { field: 'tooltip' } },
      },
      fontSize >= 6.5 && {
        name: 'cells',
        rows,
        mark: { type: 'text', fontSize, color: { expr: `datum.count > 0 ? '${theme.ink}' : '${theme.muted}'` } },
        encoding: { text: { field: 'text' } },
      },
    ],
  });
}
