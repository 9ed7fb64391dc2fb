// The figures of the steps around the fit: transforms, tuning, robust estimates and the bootstrap.
import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Preparation, Robustness, Stability, Tuning } from '../../contract/fitting';
import { distancesPlot } from '../../plots/distances';
import { profilesPlot } from '../../plots/profiles';
import type { PlotTheme } from '../../plots/theme';
import { SETTINGS, tuningPlot, winsPlot, type Setting } from '../../plots/tuning';
import { selectionPlot } from '../../plots/weights';
import { transformsPhrase, tunedKeys } from '../../report/conditions';
import { Select, type SelectOption } from '../controls/fields';
import { useExploration } from '../exploration';
import { useSaved } from '../use-saved';
import { Figure } from './figure';

export function ProfileFigures({
  preparation: { profiles, transforms },
}: {
  preparation: Preparation;
}): JSX.Element | null {
  if (!profiles || transforms.length === 0) return null;
  return (
    <>
      <ProfileFigure profiles={profiles} stage="before" />
      <ProfileFigure profiles={profiles} stage="after" />
    </>
  );
}

function ProfileFigure({
  profiles,
  stage,
}: {
  profiles: NonNullable<Preparation['profiles']>;
  stage: 'before' | 'after';
}): JSX.Element {
  const { result, hidden } = useExploration();
  const note = stage === 'before' ? 'The columns as they were read.' : `After ${transformsPhrase(result)}.`;
  const build = useCallback(
    (theme: PlotTheme) => profilesPlot(result, profiles, { stage, hidden, note }, theme),
    [result, hidden],
  );
  return <Figure id={`means-${stage}`} title={`Class means ${stage} the transforms`} build={build} />;
}

export function TuningFigures({ tuning }: { tuning: Tuning }): JSX.Element | null {
  const { result } = useExploration();
  const varied = tunedKeys(tuning);
  const [chosen, setSetting] = useSaved<Setting | null>('tuning.setting', null);
  const setting = varied.find((key) => key === chosen) ?? (varied.includes('top') ? 'top' : varied[varied.length - 1]);
  const errors = useCallback(
    (theme: PlotTheme) => tuningPlot(result, tuning, { setting, varied }, theme),
    [result, setting],
  );
  const wins = useCallback((theme: PlotTheme) => winsPlot(tuning, varied, theme), [tuning]);
  if (varied.length === 0) return null;
  const choices = varied.map((key): SelectOption<Setting> => [key, SETTINGS[key].title]);
  const controls = varied.length > 1 && (
    <Select label="Against" value={setting} choices={choices} onChange={setSetting} />
  );
  return (
    <>
      <Figure id="tuning" title="What tuning tried" build={errors} controls={controls} />
      {tuning.tried.some((point) => point.wins > 0) && (
        <Figure id="wins" title="How often each choice won" build={wins} />
      )}
    </>
  );
}

export function DistancesFigure({ robustness }: { robustness: Robustness }): JSX.Element {
  const { result, hidden } = useExploration();
  const build = useCallback((theme: PlotTheme) => distancesPlot(result, robustness, hidden, theme), [result, hidden]);
  return <Figure id="distances" title="Robust against classical distance" build={build} />;
}

export function SelectionFigure({ stability }: { stability: Stability }): JSX.Element | null {
  const { selected } = stability;
  const build = useCallback((theme: PlotTheme) => selectionPlot(stability, selected ?? [], theme), [stability]);
  return selected?.length ? <Figure id="selected" title="How often each feature was selected" build={build} /> : null;
}
