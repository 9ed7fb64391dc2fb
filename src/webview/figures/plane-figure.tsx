import type { ComponentChildren, JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import type { View } from 'vega';
import type { Result } from '../../contract/result';
import { same } from '../../contract/same';
import type { Coordinate, Plane } from '../../contract/views';
import { stretched, type Chart, type Range } from '../../plots/chart';
import { boundsOf, span, type Box } from '../../plots/frame';
import type { Drag } from '../../plots/gestures';
import { planeAsFitted } from '../../plots/kept-rows';
import type { ScatterView } from '../../plots/scatter';
import type { PlotTheme } from '../../plots/theme';
import { IconButton } from '../controls/icon';
import { useExploration } from '../exploration';
import { useAnswer } from '../use-answer';
import { useSaved } from '../use-saved';
import { Figure } from './figure';

const ZOOM_STEP = 1.5;
const PAN_STEP = 0.15;

export interface ShownPlane {
  result: Result;
  plane: Plane;
  error: string | null;
}

/** The plane on these coordinates. `first` came with the Result, and stands in until another arrives. */
export function usePlane(first: Plane, coordinates: [Coordinate, Coordinate] | null): ShownPlane {
  const { result } = useExploration();
  const { shown, error } = useAnswer(result, 'plane', coordinates);
  const { result: of, value } = (coordinates && shown) ?? { result, value: first };
  return { result: of, plane: useMemo(() => planeAsFitted(of, value), [of, value]), error };
}

interface Props {
  id: string;
  title: string;
  shown: ShownPlane;
  /** Memoized. */
  plot: (result: Result, plane: Plane, view: ScatterView, theme: PlotTheme) => Chart;
  /** Only x is a coordinate. */
  flat?: boolean;
  controls?: ComponentChildren;
}

/** A plot of rows that pans, zooms, brushes, and reveals the row that is clicked. */
export function PlaneFigure({ id, title, shown: { result, plane, error }, plot, flat, controls }: Props): JSX.Element {
  const { hidden, scope, hasCases } = useExploration();
  const [zoom, setZoom] = useSaved<Box | null>(`${id}.zoom`, null, scope + JSON.stringify([plane.x, plane.y]));
  const [chosenDrag, setDrag] = useSaved<Drag>(`${id}.drag`, 'select');
  const drag = hasCases ? chosenDrag : 'pan';
  const brushable = { coordinates: flat ? [plane.x] : [plane.x, plane.y], drag };
  const build = useCallback(
    (theme: PlotTheme) => plot(result, plane, { hidden, zoom, drag }, theme),
    [plot, result, plane, hidden, zoom, drag],
  );

  const move = (factor: number, across = 0, up = 0): void => {
    const { x, y } = zoom ?? boundsOf(plane);
    const moved = (range: Range, steps: number): Range =>
      stretched([range[0] + steps * PAN_STEP * span(range), range[1] + steps * PAN_STEP * span(range)], factor);
    setZoom({ x: moved(x, across), y: moved(y, up) });
  };
  const [zoomIn, zoomOut, reset] = [() => move(1 / ZOOM_STEP), () => move(ZOOM_STEP), () => setZoom(null)];
  const keys: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => move(1, -1),
    ArrowRight: () => move(1, 1),
    ArrowUp: () => move(1, 0, 1),
    ArrowDown: () => move(1, 0, -1),
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    0: reset,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const run = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (run) event.preventDefault();
    run?.();
  };
  const onGesture = (view: View): void => {
    const { x, y } = view.signal('pan') as Partial<Box>;
    if (x && y && !same({ x, y }, zoom)) setZoom({ x, y });
  };

  const tools = (
    <>
      {hasCases && (
        <IconButton
          icon="pan"
          title="Drag to pan (or hold Shift)"
          pressed={drag === 'pan'}
          onClick={() => setDrag(drag === 'pan' ? 'select' : 'pan')}
        />
      )}
      <IconButton icon="zoomIn" title="Zoom in (or Ctrl+wheel)" onClick={zoomIn} />
      <IconButton icon="zoomOut" title="Zoom out" onClick={zoomOut} />
      <IconButton icon="fit" title="Reset the view" unavailable={!zoom} onClick={reset} />
    </>
  );
  return (
    <Figure {...{ id, title, build, tools, controls, error, brushable, onGesture, onKeyDown }} onDoubleClick={reset} />
  );
}
