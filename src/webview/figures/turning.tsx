import type { JSX } from 'preact';
import { useCallback, useRef } from 'preact/hooks';
import type { Plane } from '../../contract/views';
import { span, type Frame } from '../../plots/frame';
import { histogramPlot } from '../../plots/histogram';
import { featuresOf } from '../../plots/original-space';
import type { PlotTheme } from '../../plots/theme';
import {
  angleOf,
  criterionAt,
  criterionPlot,
  directionFrame,
  directionPlot,
  fishersAngle,
  projectionAt,
} from '../../plots/turning';
import { formatBrief, formatPercent } from '../../report/numbers';
import { Slider } from '../controls/fields';
import { Fold } from '../controls/fold';
import { useExploration } from '../exploration';
import { useSaved } from '../use-saved';
import { DragArea } from './drag-area';
import { Figure } from './figure';

/** For learners: turn the direction of projection by hand and watch the classes part. */
export function Turning(): JSX.Element {
  const { result } = useExploration();
  const plane = result.features.length === 2 && result.steps.matrices ? result.featurePlane : null;
  return (
    <Fold key={!!plane} id={plane ? 'turning' : 'no-turning'} title="Turn the direction yourself" startsOpen={!!plane}>
      {() =>
        plane ? (
          <Turntable plane={plane} />
        ) : (
          <p class="muted">Choose exactly two features in Setup to turn the direction by hand.</p>
        )
      }
    </Fold>
  );
}

function Turntable({ plane }: { plane: Plane }): JSX.Element {
  const { result, hidden, scope } = useExploration();
  const best = fishersAngle(result, plane);
  // Starting well off the optimum leaves something to find.
  const [chosen, setAngle] = useSaved<number | null>('turning.angle', null, scope);
  const angle = chosen ?? Math.round(best + 60) % 180;
  const frame = useRef<Frame | null>(null);

  const direction = useCallback(
    (theme: PlotTheme) => {
      const framed = directionFrame(result, plane, theme);
      if (!theme.standalone) frame.current = framed;
      return directionPlot(result, plane, { angle, hidden, frame: framed }, theme);
    },
    [result, angle, hidden],
  );
  const projection = useCallback(
    (theme: PlotTheme) =>
      histogramPlot(
        result,
        projectionAt(result, plane, angle),
        { hidden, density: result.fromSummaries, cutOff: null, title: 'Along w, from the mean' },
        theme,
      ),
    [result, angle, hidden],
  );
  const criterion = useCallback((theme: PlotTheme) => criterionPlot(result, plane, angle, theme), [result, angle]);

  const turnToward = (across: number, up: number): void => {
    if (!frame.current) return;
    const { x, y } = frame.current;
    const [centreX, centreY] = featuresOf(plane).map((feature) => result.grandMean[feature]);
    setAngle(angleOf(x[0] + across * span(x) - centreX, y[0] + up * span(y) - centreY));
  };
  const [yours, fishers] = [angle, best].map((each) => criterionAt(result, plane, each));
  return (
    <>
      <div class="controls">
        <Slider
          label="Angle"
          range={[0, 180]}
          step={0.5}
          value={angle}
          text={`${angle.toFixed(1)}°`}
          onChange={setAngle}
        />
        <button onClick={() => setAngle(best)}>Turn to Fisher’s</button>
        <p class="rule" role="status">
          <b>J = {formatBrief(yours)}</b>
          <span class="muted">
            , {formatPercent(yours / (fishers || 1))} of Fisher’s {formatBrief(fishers)} at {best.toFixed(1)}°
          </span>
        </p>
      </div>
      <div class="gallery">
        <Figure
          id="direction"
          title="Direction"
          build={direction}
          overlay={<DragArea class="turntable" title="Drag to turn the direction" onMove={turnToward} />}
        />
        <Figure small id="projection" title="Projection" build={projection} />
        <Figure small id="criterion" title="Criterion" build={criterion} />
      </div>
    </>
  );
}
