import { METHOD_TRAITS } from '../contract/methods';
import type { Result } from '../contract/result';
import type { Plane } from '../contract/views';
import { labelRoom, type Arrow } from './annotations';
import { scoresNote } from './axes';
import type { Chart, Range } from './chart';
import { decisionOn } from './decision';
import { contains, frameOf, span, type Frame } from './frame';
import { fitLabels } from './labels';
import { regionsNote } from './regions';
import { isCrowded, scatter, type ScatterView } from './scatter';
import type { PlotTheme } from './theme';

export interface ScoresView extends ScatterView {
  regions: boolean;
  ellipses: boolean;
  biplot: boolean;
}

const MOST_ARROWS = 8;

/** The scores on two axes, at equal aspect because distance there is what classifies. */
export function scoresPlot(result: Result, plane: Plane, view: ScoresView, theme: PlotTheme): Chart {
  const frame = frameOf(result, plane, { zoom: view.zoom, equalAspect: true }, theme);
  const decision = view.regions ? decisionOn(result, plane) : null;
  const arrows = view.biplot ? biplot(result, plane, frame, theme) : [];
  const level = isCrowded(result) ? 0.5 : 0.95;
  const notes = [
    scoresNote(result),
    view.ellipses && `Ellipses hold ${100 * level}% of each fitted Gaussian.`,
    decision && !decision.slice && regionsNote(theme),
    decision?.slice === false && result.scores.shown === 'held-out' && 'The regions are those of the fit to all rows.',
    !!decision?.slice &&
      `The regions are a slice through ${result.axesUsed} axes, with those not shown at 0, so a row may be predicted otherwise.`,
    !METHOD_TRAITS[result.method].isLinear &&
      !decision &&
      'These are the pooled axes; this method does not classify on them.',
    view.biplot &&
      `Arrows are structure coefficients on one scale${arrows.length < result.features.length ? `, the ${arrows.length} longest` : ''}.`,
  ];
  const levels = view.ellipses ? [level] : [];
  return scatter(result, plane, view, { frame, levels, decide: decision?.decide, arrows, notes }, theme);
}

function biplot({ structure, features }: Result, { x, y }: Plane, frame: Frame, theme: PlotTheme): Arrow[] {
  if (!('axis' in x && 'axis' in y)) return [];
  const longest = features
    .map((text, feature) => ({ text, across: structure[x.axis][feature], up: structure[y.axis][feature] }))
    .sort((first, second) => Math.hypot(second.across, second.up) - Math.hypot(first.across, first.up))
    .slice(0, MOST_ARROWS);
  const full = (0.36 * Math.min(span(frame.x), span(frame.y))) / (Math.hypot(longest[0].across, longest[0].up) || 1);
  // Each arrow ends short of the edge that it points to, unless the origin is itself out of sight.
  const room = (range: Range, length: number): number =>
    contains(range, 0) && length !== 0 ? (0.85 * range[length > 0 ? 1 : 0]) / length : Infinity;
  const scale = Math.min(full, ...longest.flatMap(({ across, up }) => [room(frame.x, across), room(frame.y, up)]));
  const names = longest.map(({ text }) => text);
  const labels = theme.standalone ? names : fitLabels(names, labelRoom(frame), theme.measure);
  return longest.map(({ across, up }, at) => ({ x: 0, y: 0, x2: scale * across, y2: scale * up, text: labels[at] }));
}
