import type { DisplayOptions } from '../contract/display-options';
import type { Measure } from './labels';

/** What a plot takes from the page that shows it. */
export interface PlotTheme {
  /** In pixels, axes included. */
  width: number;
  ink: string;
  muted: string;
  grid: string;
  background: string;
  font: string;
  dark: boolean;
  /** The plot will stand alone in a file, so it carries its own key, and none of its text is cut. */
  standalone: boolean;
  /** It must read without colour. */
  grey: boolean;
  display: DisplayOptions;
  measure: Measure;
}

// The first six are Okabe and Ito's colour-blind-safe hues, lightened for dark backgrounds.
const ON_LIGHT = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#c99000',
  '#3fa7dc',
  '#6f4bb8',
  '#8a6239',
  '#6b7785',
  '#7a9a01',
  '#c2185b',
  '#00838f',
];
const ON_DARK = [
  '#4da3e8',
  '#f58a3c',
  '#2fc499',
  '#e291c0',
  '#ecc94b',
  '#9adcf7',
  '#a78bfa',
  '#c49a6c',
  '#a9b4c0',
  '#b5d655',
  '#f56b8f',
  '#3fd0dd',
];

/** SVG paths about the origin, from -1 to 1. Seven shapes and twelve colours tell 84 classes apart. */
export const SHAPES = {
  circle: 'M-1,0A1,1,0,0,0,1,0A1,1,0,0,0,-1,0Z',
  triangle: 'M0,-1.2L1.15,0.85H-1.15Z',
  square: 'M-0.88,-0.88H0.88V0.88H-0.88Z',
  diamond: 'M0,-1.25L1.15,0L0,1.25L-1.15,0Z',
  cross: 'M-0.4,-1.15H0.4V-0.4H1.15V0.4H0.4V1.15H-0.4V0.4H-1.15V-0.4H-0.4Z',
  wedge: 'M0,1.2L1.15,-0.85H-1.15Z',
  bowtie: 'M-1,-1L0,-0.25L1,-1V1L0,0.25L-1,1Z',
} as const;

export function paletteColour(index: number, { dark }: Pick<PlotTheme, 'dark'>): string {
  const colours = dark ? ON_DARK : ON_LIGHT;
  return colours[index % colours.length];
}

/** For marks that belong to no class. */
export function accent(theme: PlotTheme): string {
  return theme.grey ? '#404040' : paletteColour(0, theme);
}

/** For marks that stand against the accent. */
export function contrast(theme: PlotTheme): string {
  return theme.grey ? '#a0a0a0' : paletteColour(1, theme);
}
