import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Coordinate } from '../../contract/views';
import { clamp, type Chart, type Range } from '../../plots/chart';
import { span } from '../../plots/frame';
import type { Drag } from '../../plots/gestures';
import { useExploration } from '../exploration';
import { brushFilter, brushOn, type Brush } from '../selection';

/** A press that moves less than this many pixels is a click. */
const LEAST_DRAG = 4;

export interface Brushable {
  /** Of x, and of y if the rows can be selected by it. */
  coordinates: Coordinate[];
  drag: Drag;
}

interface Brushing {
  /** For the plot's overlay. It takes no pointer events, so the rows beneath it stay targets. */
  rectangle: JSX.Element | null;
  start: (event: PointerEvent) => void;
  /** Whether the last press was a drag, after which the browser sends a click too. */
  wasDragged: () => boolean;
  clear: () => void;
}

/** Dragging over a plot selects the rows in that rectangle. */
export function useBrush(chart: Chart | null, brushable: Brushable | undefined): Brushing {
  const { filter, setFilter, hasCases } = useExploration();
  const [dragged, setDragged] = useState<Brush | null>(null);
  const moved = useRef(false);
  const coordinates = (hasCases && brushable?.coordinates) || [];
  const domains = coordinates.map((_, side) => {
    const channel = chart?.encoding?.[side === 0 ? 'x' : 'y'] as { scale: { domain: Range } } | undefined;
    return channel?.scale.domain ?? ([0, 1] as Range);
  });
  const held = coordinates.length > 0 ? brushOn(coordinates, filter) : null;

  const start = (press: PointerEvent): void => {
    if (!chart || press.button !== 0) return;
    const plot = press.currentTarget as HTMLElement;
    const selects = coordinates.length > 0 && press.shiftKey === (brushable?.drag === 'pan');
    const valuesAt = ({ clientX, clientY }: PointerEvent): number[] => {
      const { left, top } = plot.getBoundingClientRect();
      const shares = [
        (clientX - left - chart.padding.left) / chart.width,
        1 - (clientY - top - chart.padding.top) / chart.height,
      ];
      return domains.map((domain, side) => domain[0] + clamp(shares[side], 0, 1) * span(domain));
    };
    const from = valuesAt(press);
    const brushTo = (event: PointerEvent): Brush =>
      valuesAt(event).map((to, side) => [Math.min(from[side], to), Math.max(from[side], to)]) as Brush;
    const follow = (event: PointerEvent): void => {
      moved.current ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= LEAST_DRAG;
      if (moved.current && selects) setDragged(brushTo(event));
    };
    const listening = new AbortController();
    const end = (event: PointerEvent): void => {
      listening.abort();
      setDragged(null);
      if (moved.current && selects && event.type === 'pointerup') setFilter(brushFilter(coordinates, brushTo(event)));
    };
    moved.current = false;
    const options = { capture: true, signal: listening.signal };
    addEventListener('pointermove', follow, options);
    addEventListener('pointerup', end, options);
    addEventListener('pointercancel', end, options);
  };

  const brush = dragged ?? held;
  const [x, y = [0, 1]] = domains.map((domain, side) =>
    (brush?.[side] ?? domain).map((value) => clamp((value - domain[0]) / span(domain), 0, 1)),
  );
  const inset = brush && [1 - y[1], 1 - x[1], y[0], x[0]].map((share) => `${100 * share}%`).join(' ');
  return {
    rectangle: inset ? <div class="brush" style={{ inset }} /> : null,
    start,
    wasDragged: () => moved.current,
    clear: () => held && setFilter({ ...filter, within: undefined }),
  };
}
