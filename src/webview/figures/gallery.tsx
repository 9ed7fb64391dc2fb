import type { JSX } from 'preact';
import { useExploration } from '../exploration';
import type { Change } from '../use-session';
import { ScreeFigure, WeightsFigure } from './axes';
import { HistogramFigure } from './histogram';
import { Legend } from './legend';
import { ConfusionFigure, CurveFigure } from './performance';
import { ClassSpaceFigure, OriginalSpaceFigure, ScoresFigure } from './planes';
import { useThreshold } from './use-threshold';

/** Every plot that the Result allows, the most telling first. */
export function Gallery({ change }: { change?: Change }): JSX.Element {
  const { result } = useExploration();
  const { scorePlane, featurePlane, classSpaces, twoClasses } = result;
  const threshold = useThreshold(result, change);
  const histogram = <HistogramFigure key="histogram" threshold={threshold} />;
  const confusion = result.training && <ConfusionFigure key="confusion" threshold={threshold} />;
  const spaces = classSpaces && <ClassSpaceFigure key="spaces" spaces={classSpaces} />;
  const original = featurePlane && <OriginalSpaceFigure key="original" first={featurePlane} />;
  const weights = <WeightsFigure key="weights" />;
  const curve = twoClasses?.curve && (
    <CurveFigure key="curve" curve={twoClasses.curve} positive={twoClasses.positive} threshold={threshold} />
  );
  return (
    <>
      <Legend />
      <div class="gallery">
        {scorePlane
          ? [
              <ScoresFigure key="scores" first={scorePlane} />,
              spaces,
              original,
              weights,
              confusion,
              <ScreeFigure key="scree" />,
              histogram,
            ]
          : [histogram, confusion, curve, spaces, original, weights]}
      </div>
      {result.fromSummaries && (
        <p class="muted">
          Accuracy, the confusion matrix, curves and cases need rows, which a table of class summaries does not have.
        </p>
      )}
    </>
  );
}
