import type { Layer } from './part';

/** What a plain drag does. With Shift down it does the other. */
export type Drag = 'select' | 'pan';

/** The wheel zooms only with Ctrl or Cmd, so that the page still scrolls over a plot. */
export function panning(drag: Drag): NonNullable<Layer['params']>[number] {
  const translate = `[pointerdown[${drag === 'pan' ? '!' : ''}event.shiftKey], window:pointerup] > window:pointermove!`;
  const zoom = 'wheel![event.ctrlKey || event.metaKey]';
  return { name: 'pan', select: { type: 'interval', translate, zoom, clear: false }, bind: 'scales' };
}
