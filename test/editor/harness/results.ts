import type { Frame } from 'playwright-core';
import { until } from './until';

/** Waits until the panel's first section, once no run is in hand, holds the text. */
export function answer(panel: Frame, text: string | RegExp) {
  return panel.locator('main[aria-busy=false] #answer').filter({ hasText: text }).waitFor();
}

export function refusal(panel: Frame, text: string | RegExp) {
  return panel.locator('main[aria-busy=false] [role=alert]').filter({ hasText: text }).waitFor();
}

/** Waits until the panel says this anywhere. */
export function message(panel: Frame, text: string | RegExp) {
  return panel.locator('main[aria-busy=false]').getByText(text).first().waitFor();
}

/** Waits until a figure's canvas has marks in colour, which axes and labels alone do not give it. */
export async function drawn(panel: Frame, figure: string) {
  const root = panel.locator(`[data-figure="${figure}"]`);
  await root.scrollIntoViewIfNeeded();
  await until(`the ${figure} plot`, () =>
    root.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      let coloured = 0;
      for (let at = 0; at < data.length; at += 4)
        if (data[at + 3] > 0 && Math.abs(data[at] - data[at + 2]) > 40) coloured++;
      return coloured > 200;
    }),
  );
}
