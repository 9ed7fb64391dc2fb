import { grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { chart, clamp, NAME_LABEL, type Chart } from './chart';
import { classLabels, classNames, classNumbers, classOrder } from './class-style';
import { FONT_SIZE, percentLabel, widest } from './labels';
import { accent, contrast, type PlotTheme } from './theme';

export interface ConfusionView {
  /** [actual][predicted] */
  counts: number[][];
  /** The counts are read off a binned curve. */
  approximate: boolean;
  /** The cell that filters the cases. Null where cells have no cases. */
  chosen: { class?: number; predicted?: number } | null;
  note: string;
}

const MOST_WITH_ZEROS = 30;
const WIDEST_CELL = 84;
const TITLE_ROOM = 26;

/** Labels down the side and along the bottom. Names that are wider than a cell give way to numbers there. */
function labelsOf(result: Result, theme: PlotTheme): { down: string[]; across: string[]; keyed: boolean } {
  const numbers = classNumbers(result, theme);
  const { labels, numbered } = classLabels(result, theme.width * 0.34, theme);
  if (numbered) return { down: numbers, across: numbers, keyed: true };
  const width = widest(labels, theme.measure);
  const cell = Math.min(WIDEST_CELL, (theme.width - width - TITLE_ROOM - 4) / labels.length);
  if (width + 4 <= cell) return { down: labels, across: labels, keyed: false };
  return { down: labels.map((label, index) => `${label} (${numbers[index]})`), across: numbers, keyed: false };
}

/** Actual classes down, predicted across. A cell's depth of colour is its share of the actual class. */
export function confusionPlot(result: Result, view: ConfusionView, theme: PlotTheme): Chart {
  const { counts, chosen } = view;
  const names = classNames(result);
  const order = classOrder(result, theme.display);
  const { down, across, keyed } = labelsOf(result, theme);
  const left = widest(down, theme.measure) + TITLE_ROOM;
  const cell = Math.min(WIDEST_CELL, (theme.width - left - 4) / names.length);
  const rows = counts.flatMap((row, actual) => {
    const total = row.reduce((sum, count) => sum + count, 0);
    return row.flatMap((count, predicted) => {
      if (count === 0 && names.length > MOST_WITH_ZEROS) return [];
      const share = count / (total || 1);
      const tooltip = {
        Actual: names[actual],
        Predicted: names[predicted],
        Rows: `${view.approximate ? '≈' : ''}${grouped(count)}`,
        Share: `${percentLabel(share)} of the class`,
      };
      const text = count === 0 && names.length > 5 ? '' : tooltip.Rows;
      const depth = count === 0 ? 0 : 0.14 + 0.36 * Math.sqrt(share);
      const isChosen = chosen?.class === actual && chosen.predicted === predicted;
      return [{ actual, predicted, count, text, depth, chosen: isChosen, tooltip }];
    });
  });
  const scale = { domain: order, paddingInner: cell > 12 ? 0.05 : 0 };
  const axis = {
    labelOverlap: true,
    labelSeparation: 2,
    labelAngle: 0,
    labelColor: theme.ink,
    titleColor: theme.muted,
  };
  const countWidth = widest([...new Set(rows.map(({ text }) => text))], theme.measure);
  const fontSize = Math.min(13, (FONT_SIZE * (cell - 1)) / countWidth);
  const hasCounts = fontSize >= (theme.standalone ? FONT_SIZE : 7);
  const acrossLabel = NAME_LABEL.replace('datum.value', `datum.value + ${names.length}`);
  return chart(theme, {
    margin: { left, right: 4, top: 4, bottom: 38 },
    width: Math.floor(cell * names.length),
    height: Math.floor(clamp(cell, 0, 60) * names.length),
    names: [...down, ...across],
    notes: [
      view.note,
      !hasCounts && 'The cells are too small for their counts; darker is a larger share of the class.',
    ],
    key: keyed ? order.map((index) => ({ text: `${down[index]}: ${names[index]}` })) : [],
    encoding: {
      x: { field: 'predicted', type: 'ordinal', scale, axis: { ...axis, labelExpr: acrossLabel, title: 'Predicted' } },
      y: { field: 'actual', type: 'ordinal', scale, axis: { ...axis, labelExpr: NAME_LABEL, title: 'Actual' } },
    },
    parts: [
      {
        name: 'cells',
        rows,
        mark: {
          type: 'rect',
          cursor: chosen ? 'pointer' : 'default',
          fill: { expr: `datum.actual === datum.predicted ? '${accent(theme)}' : '${contrast(theme)}'` },
          fillOpacity: { expr: 'datum.depth' },
          stroke: theme.ink,
          strokeWidth: { expr: 'datum.chosen ? 2 : 0' },
        },
        encoding: { tooltip: { field: 'tooltip' } },
      },
      hasCounts && {
        name: 'cells',
        rows,
        mark: { type: 'text', fontSize, color: { expr: `datum.count > 0 ? '${theme.ink}' : '${theme.muted}'` } },
        encoding: { text: { field: 'text' }, tooltip: { field: 'tooltip' } },
      },
    ],
  });
}
