import type { ComponentChildren, JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Result, TwoClasses } from '../../contract/result';
import { clamp, extent, type Range } from '../../plots/chart';
import { span } from '../../plots/frame';
import { histogramPlot, histogramRange, suitsDensity } from '../../plots/histogram';
import { histogramAsFitted } from '../../plots/kept-rows';
import type { PlotTheme } from '../../plots/theme';
import { logOddsAt, scoreAt } from '../../plots/threshold';
import { formatBrief } from '../../report/numbers';
import { Check, Select, Slider } from '../controls/fields';
import { useExploration } from '../exploration';
import { inEditor } from '../host';
import { useAnswer } from '../use-answer';
import { useSaved } from '../use-saved';
import { DragArea } from './drag-area';
import { Figure } from './figure';
import { axisChoices } from './planes';
import type { Threshold } from './use-threshold';

/** Beyond these log-odds a posterior is 0 or 1 for any purpose, and the slider would only lose precision. */
const WIDEST_LOG_ODDS = 30;

export function HistogramFigure({
  threshold,
  scores,
}: {
  threshold: Threshold;
  scores: ComponentChildren;
}): JSX.Element {
  const { result: latest, hidden, scope } = useExploration();
  const [axis, setAxis] = useSaved('histogram.axis', 0, scope);
  const [scaled, setScaled] = useSaved<boolean | null>('histogram.density', null, scope);
  const { shown, error } = useAnswer(latest, 'histogram', axis === latest.histogram.axis ? null : [axis]);
  const { result, value: histogram } = shown ?? { result: latest, value: latest.histogram };
  const density = !result.training || (scaled ?? suitsDensity(result));
  const boundary = result.twoClasses?.boundary;
  const cutOff = boundary ? (threshold.moving ? scoreAt(boundary, threshold.value) : boundary.cutOff) : null;
  const build = useCallback(
    (theme: PlotTheme) =>
      histogramPlot(result, histogramAsFitted(result, histogram), { hidden, density, cutOff }, theme),
    [result, histogram, hidden, density, cutOff],
  );

  const range = histogramRange(histogram);
  const overlay = boundary && cutOff !== null && (
    <DragArea
      class="cut-off"
      title="Drag to move the cut-off"
      style={{ left: `${100 * clamp((cutOff - range[0]) / span(range), 0, 1)}%` }}
      onMove={(across) => threshold.move(logOddsAt(boundary, range[0] + across * span(range)))}
      onRelease={() => threshold.moving && threshold.commit?.(threshold.value)}
    />
  );
  const controls = result.training && (
    <>
      {scores}
      {inEditor && latest.eigenvalues.length > 1 && (
        <Select label="Axis" value={axis} choices={axisChoices(latest)} onChange={setAxis} />
      )}
      <Check label="Same area for each class" value={density} onChange={setScaled} />
    </>
  );
  return (
    <Figure
      id="histogram"
      title="Histogram of scores"
      {...{ build, controls, overlay, error }}
      brushable={{ coordinates: [{ axis: histogram.axis }], drag: 'select' }}
    >
      {result.twoClasses && <ThresholdSlider result={result} twoClasses={result.twoClasses} threshold={threshold} />}
    </Figure>
  );
}

function ThresholdSlider({
  result,
  twoClasses,
  threshold,
}: {
  result: Result;
  twoClasses: TwoClasses;
  threshold: Threshold;
}): JSX.Element {
  const { boundary, curve, positive } = twoClasses;
  const reached = boundary
    ? histogramRange(result.histogram).map((score) => logOddsAt(boundary, score))
    : (curve?.thresholds ?? [-10, 10]);
  const [low, high] = extent(reached.map((logOdds) => clamp(logOdds, -WIDEST_LOG_ODDS, WIDEST_LOG_ODDS)));
  const range: Range = [
    Math.floor(Math.min(low, twoClasses.threshold)),
    Math.ceil(Math.max(high, twoClasses.threshold)),
  ];
  const posterior = 1 / (1 + Math.exp(-threshold.value));
  return (
    <div class="controls">
      <Slider
        label="Threshold"
        range={range}
        step={0.1}
        reversed={!!boundary && boundary.slope < 0}
        value={threshold.value}
        text={`log-odds ${formatBrief(threshold.value, 3)}`}
        onChange={threshold.move}
        onRelease={threshold.commit}
      />
      <p class="muted rule">
        Predicts <b>{result.classes[positive].name}</b> where its posterior is above{' '}
        {posterior > 0.9999 ? `1 − ${formatBrief(1 / (1 + Math.exp(threshold.value)), 2)}` : formatBrief(posterior)}.{' '}
        {threshold.commit && result.settings.threshold !== undefined && (
          <button class="link" onClick={() => threshold.commit?.(undefined)}>
            Reset threshold
          </button>
        )}
      </p>
    </div>
  );
}
