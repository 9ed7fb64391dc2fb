import type { JSX } from 'preact';
import type { Result } from '../../contract/result';
import { Select } from '../controls/fields';
import { Fold } from '../controls/fold';
import { useExploration } from '../exploration';
import { inEditor } from '../host';
import type { Change } from '../use-session';
import { ScreeFigure, WeightsFigure } from './axes';
import { DistancesFigure, ProfileFigures, SelectionFigure, TuningFigures } from './fitting';
import { HistogramFigure } from './histogram';
import { Legend } from './legend';
import { ConfusionFigure, CurveFigure, ReliabilityFigure } from './performance';
import { ClassSpaceFigure, OriginalSpaceFigure, ScoresFigure } from './planes';
import { useThreshold } from './use-threshold';

/** Posteriors whose mean is further than this from the accuracy need a look. */
const MISCALIBRATED = 0.05;

/** Every plot that the Result allows, the most telling first. */
export function Gallery({ change }: { change?: Change }): JSX.Element {
  const { result } = useExploration();
  const { scorePlane, featurePlane, classSpaces, twoClasses, preparation, tuning, robustness, stability } = result;
  const threshold = useThreshold(result, change);
  const scores = change && <ScoresSwitch change={change} />;
  const histogram = <HistogramFigure key="histogram" threshold={threshold} scores={!scorePlane && scores} />;
  const confusion = result.training && <ConfusionFigure key="confusion" threshold={threshold} />;
  const spaces = classSpaces && <ClassSpaceFigure key="spaces" spaces={classSpaces} />;
  const original = featurePlane && <OriginalSpaceFigure key="original" first={featurePlane} />;
  const weights = <WeightsFigure key="weights" />;
  const curve = twoClasses?.curve && (
    <CurveFigure key="curve" curve={twoClasses.curve} positive={twoClasses.positive} threshold={threshold} />
  );
  const reliability = result.reliability && <ReliabilityFigure reliability={result.reliability} />;
  const folded = inEditor && !areInDoubt(result);

  return (
    <>
      <Legend />
      <div class="gallery">
        {scorePlane
          ? [
              <ScoresFigure key="scores" first={scorePlane} scores={scores} />,
              spaces,
              original,
              weights,
              confusion,
              <ScreeFigure key="scree" />,
              histogram,
            ]
          : [histogram, confusion, curve, spaces, original, weights]}
        {stability && <SelectionFigure stability={stability} />}
        {robustness && <DistancesFigure robustness={robustness} />}
        {preparation && <ProfileFigures preparation={preparation} />}
        {tuning && <TuningFigures tuning={tuning} />}
        {!folded && reliability}
      </div>
      {folded && reliability && (
        <Fold id="reliability-plot" title="Reliability of the posteriors">
          {() => <div class="gallery">{reliability}</div>}
        </Fold>
      )}
      {result.fromSummaries && (
        <p class="muted">
          Accuracy, the confusion matrix, curves and cases need rows, which a table of class summaries does not have.
        </p>
      )}
    </>
  );
}

/** Whether the posteriors were calibrated, or should have been. */
function areInDoubt({ calibration, reliability, validation, test }: Result): boolean {
  const accuracy = (validation ?? test)?.accuracy ?? 0;
  return calibration !== null || Math.abs((reliability?.meanConfidence ?? accuracy) - accuracy) > MISCALIBRATED;
}

/** Stands on the leading plot where the two kinds of score differ. Setup always has it. */
function ScoresSwitch({ change }: { change: Change }): JSX.Element | null {
  const { scores, options, validation } = useExploration().result;
  if (!validation || !(scores.flattered || options.scores)) return null;
  return (
    <Select
      bare
      label="Scores shown"
      value={scores.shown}
      choices={SCORE_KINDS}
      onChange={(shown) => change({ scores: shown })}
    />
  );
}

export const SCORE_KINDS = [
  ['held-out', 'Held-out scores'],
  ['training', 'Training scores'],
] as const;
