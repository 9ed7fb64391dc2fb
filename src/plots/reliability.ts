import { grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Reliability } from '../contract/statistics';
import { guideLine } from './annotations';
import { numberAxis } from './axes';
import { chart, type Chart } from './chart';
import { unitSquare } from './frame';
import { percentLabel } from './labels';
import { accent, type PlotTheme } from './theme';

/** How often predictions were right, against how sure of them the model was. */
export function reliabilityPlot(result: Result, { bins, brier, meanConfidence }: Reliability, theme: PlotTheme): Chart {
  const total = bins.reduce((sum, { rows }) => sum + rows, 0);
  const accuracy = bins.reduce((sum, bin) => sum + bin.rows * bin.accuracy, 0) / total;
  const rows = bins.map((bin) => ({
    x: bin.confidence,
    y: bin.accuracy,
    size: 16 + 240 * (bin.rows / total),
    tooltip: {
      Rows: grouped(bin.rows),
      Confidence: percentLabel(bin.confidence),
      Correct: percentLabel(bin.accuracy),
    },
  }));
  const { margin, width, height } = unitSquare(theme);
  return chart(theme, {
    margin,
    width,
    height,
    notes: [
      `${result.validation ? 'Held-out rows' : 'Test file'}: mean confidence ${percentLabel(meanConfidence)}, ${percentLabel(accuracy)} correct.`,
      `Brier score ${brier.toFixed(3)}.`,
      'Below the dashed line the model is too sure. A larger dot holds more rows.',
      result.calibration !== null && 'The posteriors are calibrated.',
    ],
    encoding: {
      x: numberAxis('x', 'Posterior of the predicted class', [0, 1], width),
      y: numberAxis('y', 'Share correct', [0, 1], height),
    },
    parts: [
      { name: 'ideal', rows: [0, 1].map((x) => ({ x, y: x })), mark: guideLine(theme) },
      {
        name: 'bins',
        rows,
        mark: { type: 'circle', color: accent(theme), opacity: 0.85, size: { expr: 'datum.size' } },
        encoding: { tooltip: { field: 'tooltip' } },
      },
    ],
  });
}
