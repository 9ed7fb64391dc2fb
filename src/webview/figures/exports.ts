import type { View } from 'vega';
import type { Chart } from '../../plots/chart';
import { captionOf, PAPER_FONT, PAPER_WIDTHS, paperTheme, PNG_SCALE, sizedPng, sizedSvg } from '../../plots/paper';
import type { PlotTheme } from '../../plots/theme';
import type { MenuItem } from '../controls/menu';
import type { Exploration } from '../exploration';
import { copy, save } from '../host';
import { viewOf } from './drawing';
import { measureIn } from './measure';

/** The ways to save a plot. Each draws it afresh for paper, whatever the theme and the panel's width. */
export function plotExports(
  { id, title, build }: { id: string; title: string; build: (theme: PlotTheme) => Chart },
  { result, display, paper, setPaper }: Exploration,
): MenuItem[] {
  const chart = (): Chart => build(paperTheme(paper, display, measureIn(PAPER_FONT)));
  const image = async (
    extension: string,
    render: (view: View) => Promise<string | Uint8Array<ArrayBuffer>>,
  ): Promise<void> => {
    const view = viewOf(chart());
    try {
      save(`${id}.${extension}`, await render(view));
    } finally {
      view.finalize();
    }
  };
  return [
    { title: 'Save as SVG…', run: () => void image('svg', async (view) => sizedSvg(await view.toSVG())) },
    { title: 'Save as PNG, 600 dpi…', run: () => void image('png', png) },
    { title: 'Save Vega-Lite spec…', run: () => save(`${id}.vl.json`, JSON.stringify(chart(), null, 2)) },
    { title: 'Copy caption', run: () => copy(captionOf(title, result, chart())) },
    ...PAPER_WIDTHS.map((width) => ({
      title: `${width} mm wide`,
      role: 'menuitemradio' as const,
      checked: paper.width === width,
      run: () => setPaper({ ...paper, width }),
    })),
    {
      title: 'Greyscale',
      role: 'menuitemcheckbox',
      checked: paper.grey,
      run: () => setPaper({ ...paper, grey: !paper.grey }),
    },
  ];
}

async function png(view: View): Promise<Uint8Array<ArrayBuffer>> {
  const canvas = await view.toCanvas(PNG_SCALE);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error('The plot could not be encoded as PNG.');
  return sizedPng(new Uint8Array(await blob.arrayBuffer()));
}
