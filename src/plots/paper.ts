// Plots as figures for a journal.
import type { DisplayOptions } from '../contract/display-options';
import { METHOD_TRAITS } from '../contract/methods';
import { counted } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Chart } from './chart';
import type { Measure } from './labels';
import type { PlotTheme } from './theme';

/** A journal's single and double column, in millimetres. */
export const PAPER_WIDTHS = [85, 170] as const;

export interface Paper {
  width: (typeof PAPER_WIDTHS)[number];
  grey: boolean;
}

export const PAPER_FONT = 'Helvetica, Arial, sans-serif';
/** A plot's text, of 11 pixels, comes to 7.4 pt. */
const PIXELS_PER_MM = 4.2;
const DOTS_PER_MM = 600 / 25.4;
/** Dots of a PNG for each pixel of the plot. */
export const PNG_SCALE = DOTS_PER_MM / PIXELS_PER_MM;

/** Black on white, at the paper's width. `measure` is for `PAPER_FONT`. */
export function paperTheme({ width, grey }: Paper, display: DisplayOptions, measure: Measure): PlotTheme {
  return {
    width: Math.round(width * PIXELS_PER_MM),
    ink: '#1f1f1f',
    muted: '#505050',
    grid: '#e6e6e6',
    background: '#ffffff',
    font: PAPER_FONT,
    dark: false,
    standalone: true,
    grey,
    display,
    measure,
  };
}

/** What a figure shows and of what data, followed by the plot's own notes. */
export function captionOf(
  title: string,
  { method, rowsUsed, classes, features }: Result,
  { description }: Chart,
): string {
  const data = `${counted(rowsUsed, 'row')} in ${counted(classes.length, 'class', 'classes')}`;
  return `${title}. ${METHOD_TRAITS[method].name} of ${data}, on ${counted(features.length, 'feature')}. ${description}`.trim();
}

/** Gives Vega's SVG its size on paper. Its view box keeps the pixels. */
export function sizedSvg(svg: string): string {
  const millimetres = (pixels: string): string => `${Number((Number(pixels) / PIXELS_PER_MM).toFixed(2))}mm`;
  return svg.replace(
    / width="([\d.]+)" height="([\d.]+)"/,
    (_, width: string, height: string) => ` width="${millimetres(width)}" height="${millimetres(height)}"`,
  );
}

/** A PNG's signature and its header chunk, which must stay first. */
const PNG_HEADER_BYTES = 33;
/** The chunk pHYs: its length, its name, 23,622 dots a metre (600 an inch) both ways, the unit, and its CRC. */
const DENSITY_CHUNK = '00000009' + '70485973' + '00005c46' + '00005c46' + '01' + '14944341';

/** Marks a canvas's PNG as 600 dpi, so that other programs place it at its size on paper. */
export function sizedPng(png: Uint8Array): Uint8Array<ArrayBuffer> {
  const chunk = Array.from(DENSITY_CHUNK.matchAll(/../g), ([digits]) => parseInt(digits, 16));
  const sized = new Uint8Array(png.length + chunk.length);
  sized.set(png.subarray(0, PNG_HEADER_BYTES));
  sized.set(chunk, PNG_HEADER_BYTES);
  sized.set(png.subarray(PNG_HEADER_BYTES), PNG_HEADER_BYTES + chunk.length);
  return sized;
}
