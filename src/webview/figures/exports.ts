import type { View } from 'vega';
import type { Chart } from '../../plots/chart';
import { PRINT, type PlotTheme } from '../../plots/theme';
import { save } from '../host';
import { viewOf } from './drawing';

/** About 300 dots an inch at the plot's size on paper. */
const PNG_SCALE = 3;

/** The ways to save a plot. Each draws it afresh for print, whatever the theme and the panel's width. */
export function plotExports(name: string, build: (theme: PlotTheme) => Chart): { title: string; run: () => void }[] {
  const image = async (
    extension: string,
    render: (view: View) => Promise<string | Uint8Array<ArrayBuffer>>,
  ): Promise<void> => {
    const view = viewOf(build(PRINT));
    try {
      save(`${name}.${extension}`, await render(view));
    } finally {
      view.finalize();
    }
  };
  return [
    { title: 'Save as SVG…', run: () => void image('svg', (view) => view.toSVG()) },
    { title: 'Save as PNG…', run: () => void image('png', png) },
    { title: 'Save Vega-Lite spec…', run: () => save(`${name}.vl.json`, JSON.stringify(build(PRINT), null, 2)) },
  ];
}

async function png(view: View): Promise<Uint8Array<ArrayBuffer>> {
  const canvas = await view.toCanvas(PNG_SCALE);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error('The plot could not be encoded as PNG.');
  return new Uint8Array(await blob.arrayBuffer());
}
