// The figures that show rows on a plane: scores, original features, and a class's own space.
import type { ComponentChildren, JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import { axisName } from '../../contract/phrases';
import type { ClassSpace, Result } from '../../contract/result';
import { same } from '../../contract/same';
import type { Coordinate, Plane } from '../../contract/views';
import { centroidPlane, classSpacePlot, coordinatesOf } from '../../plots/class-space';
import { decisionOn } from '../../plots/decision';
import { featuresOf, originalSpacePlot, suitsEqualAspect } from '../../plots/original-space';
import type { ScatterView } from '../../plots/scatter';
import { scoresPlot } from '../../plots/scores';
import type { PlotTheme } from '../../plots/theme';
import { Check, indexed, Picker, Select, type SelectOption } from '../controls/fields';
import { useExploration } from '../exploration';
import { inEditor } from '../host';
import { useSaved } from '../use-saved';
import { useClassChoices, useLabels } from './legend';
import { PlaneFigure, usePlane } from './plane-figure';

type Pair = [number, number];

export function axisChoices({ eigenvalues }: Result): SelectOption<number>[] {
  return eigenvalues.map((_, axis) => [axis, axisName(axis)]);
}

/** Choosing for one side what the other already shows swaps them. */
function PairPicker({
  pair: [x, y],
  choices,
  onChange,
}: {
  pair: Pair;
  choices: SelectOption<number>[];
  onChange: (pair: Pair) => void;
}): JSX.Element | null {
  if (!inEditor || choices.length <= 2) return null;
  return (
    <>
      <Picker label="x" value={x} choices={choices} onChange={(next) => onChange([next, next === y ? x : y])} />
      <Picker label="y" value={y} choices={choices} onChange={(next) => onChange([next === x ? y : x, next])} />
    </>
  );
}

function unlessFirst(first: Plane, coordinates: Coordinate[]): [Coordinate, Coordinate] | null {
  return same(coordinates, [first.x, first.y]) ? null : [coordinates[0], coordinates[1]];
}

export function ScoresFigure({ first, scores }: { first: Plane; scores: ComponentChildren }): JSX.Element {
  const { result, scope } = useExploration();
  const [axes, setAxes] = useSaved<Pair>('scores.axes', [0, 1], scope);
  const [layers, setLayers] = useSaved('scores.layers', { regions: true, ellipses: true, biplot: false });
  const shown = usePlane(
    first,
    unlessFirst(
      first,
      axes.map((axis) => ({ axis })),
    ),
  );
  const plot = useCallback(
    (of: Result, plane: Plane, view: ScatterView, theme: PlotTheme) =>
      scoresPlot(of, plane, { ...view, ...layers }, theme),
    [layers],
  );
  const toggle = (label: string, key: keyof typeof layers): JSX.Element => (
    <Check label={label} value={layers[key]} onChange={(on) => setLayers({ ...layers, [key]: on })} />
  );
  const controls = (
    <>
      {scores}
      <PairPicker pair={axes} choices={axisChoices(result)} onChange={setAxes} />
      {decisionOn(result, first) && toggle('Regions', 'regions')}
      {toggle('Ellipses', 'ellipses')}
      {toggle('Biplot', 'biplot')}
    </>
  );
  return <PlaneFigure id="scores" title="Scores" {...{ shown, plot, controls }} />;
}

export function OriginalSpaceFigure({ first }: { first: Plane }): JSX.Element {
  const { result, scope } = useExploration();
  const [chosen, setFeatures] = useSaved<Pair | null>('original-space.features', null, scope);
  const features = chosen ?? featuresOf(first);
  const shown = usePlane(
    first,
    unlessFirst(
      first,
      features.map((feature) => ({ feature })),
    ),
  );
  const [aspect, setAspect] = useSaved<boolean | null>('original-space.aspect', null, scope + features.join());
  const suited = useMemo(() => suitsEqualAspect(shown.plane), [shown.plane]);
  const equalAspect = aspect ?? suited;
  const plot = useCallback(
    (of: Result, plane: Plane, view: ScatterView, theme: PlotTheme) =>
      originalSpacePlot(of, plane, { ...view, equalAspect }, theme),
    [equalAspect],
  );
  const labels = useLabels(result.features);
  const choices = useMemo(() => indexed(labels), [labels]);
  const controls = (
    <>
      <PairPicker pair={features} choices={choices} onChange={setFeatures} />
      <Check label="Equal aspect" value={equalAspect} onChange={setAspect} />
    </>
  );
  return <PlaneFigure id="original-space" title="Original space" {...{ shown, plot, controls }} />;
}

export function ClassSpaceFigure({ spaces }: { spaces: ClassSpace[] }): JSX.Element {
  const { scope } = useExploration();
  const [space, setSpace] = useSaved('class-space.class', 0, scope);
  const centroids = useMemo(() => centroidPlane(spaces, space), [spaces, space]);
  const shown = usePlane(centroids, coordinatesOf(spaces, space));
  const controls = <Select label="Space of" value={space} choices={useClassChoices()} onChange={setSpace} />;
  const flat = same(shown.plane.x, shown.plane.y);
  return (
    <PlaneFigure id="class-space" title="Each class’s own space" plot={classSpacePlot} {...{ shown, controls, flat }} />
  );
}
