import type { Layer, Range } from './chart';
import type { PlotTheme } from './theme';

type Parameter = NonNullable<Layer['params']>[number];

/** What a plain drag does. With Shift down it does the other. */
export type Drag = 'select' | 'pan';
/** Selected ranges of the fields x and y. The signal `brush` holds the same. */
export type Brush = { x: Range; y?: Range };

function dragging(plain: boolean): string {
  return `[pointerdown[${plain ? '!' : ''}event.shiftKey], window:pointerup] > window:pointermove!`;
}

export function brushing(encodings: ('x' | 'y')[], brush: Brush | null, drag: Drag, theme: PlotTheme): Parameter {
  const mark = { fill: theme.ink, fillOpacity: 0.08, stroke: theme.ink, strokeOpacity: 0.6 };
  const on = dragging(drag === 'select');
  return {
    name: 'brush',
    select: { type: 'interval', encodings, on, translate: false, zoom: false, clear: false, mark },
    ...(brush && { value: brush }),
  };
}

/** The wheel zooms only with Ctrl or Cmd, so that the page still scrolls over a plot. */
export function panning(drag: Drag): Parameter {
  const zoom = 'wheel![event.ctrlKey || event.metaKey]';
  return {
    name: 'pan',
    select: { type: 'interval', translate: dragging(drag === 'pan'), zoom, clear: false },
    bind: 'scales',
  };
}
