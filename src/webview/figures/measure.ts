import { FONT_SIZE, type Measure } from '../../plots/labels';

export function measureIn(font: string): Measure {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) throw new Error('The page cannot draw on a canvas.');
  context.font = `${FONT_SIZE}px ${font}`;
  return (text) => context.measureText(text).width;
}
