// The figures of the axes themselves: what they are made of, and how much each separates.
import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import { MOST_BARS } from '../../plots/bars';
import { screePlot } from '../../plots/scree';
import { spectrumOf } from '../../plots/spectrum';
import type { PlotTheme } from '../../plots/theme';
import { weightsPlot, type WeightsView } from '../../plots/weights';
import { beatsChance } from '../../report/chance';
import { mostImportant } from '../../report/tables/grid';
import { Check, Select } from '../controls/fields';
import { useExploration } from '../exploration';
import { useSaved } from '../use-saved';
import { Figure } from './figure';
import { axisChoices } from './planes';

const FORMS = [
  ['canonical', 'Canonical'],
  ['standardized', 'Standardized'],
  ['unitLength', 'Unit length'],
  ['structure', 'Structure'],
] as const;

export function WeightsFigure(): JSX.Element {
  const { result, scope } = useExploration();
  const [axis, setAxis] = useSaved('weights.axis', 0, scope);
  // A bootstrap turns the plot to a form that has intervals.
  const [chosenForm, setForm] = useSaved<WeightsView['form'] | null>('weights.form', null, String(!result.stability));
  const form = chosenForm ?? (result.stability ? 'standardized' : 'canonical');
  const [chosenLine, setLine] = useSaved<boolean | null>('weights.line', null, scope);
  const isSpectrum = useMemo(() => spectrumOf(result.features) !== null, [result]);
  const line = chosenLine ?? isSpectrum;
  const build = useCallback(
    (theme: PlotTheme) =>
      weightsPlot(
        result,
        { axis, form, line, leading: mostImportant(result, MOST_BARS), beatsChance: beatsChance(result) },
        theme,
      ),
    [result, axis, form, line],
  );
  const controls = (
    <>
      <Select label="Form" value={form} choices={FORMS} onChange={setForm} />
      {result.eigenvalues.length > 1 && (
        <Select label="Axis" value={axis} choices={axisChoices(result)} onChange={setAxis} />
      )}
      {result.features.length > MOST_BARS && <Check label="All, as a line" value={line} onChange={setLine} />}
    </>
  );
  return <Figure id="weights" title="Weights" {...{ build, controls }} />;
}

export function ScreeFigure(): JSX.Element {
  const { result } = useExploration();
  const build = useCallback((theme: PlotTheme) => screePlot(result, theme), [result]);
  return <Figure id="scree" title="Scree" build={build} />;
}
