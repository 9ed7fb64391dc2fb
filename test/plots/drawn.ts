import { parse, View } from 'vega';
import { compile } from 'vega-lite';
import { paperTheme } from '../../src/plots/paper';

/** Wider than any real font's average, so that what fits here fits there. */
export const measure = (text: string) => 6 * [...text].length;

export const paper = (width: 85 | 170 = 170, grey = false, display = {}) =>
  paperTheme({ width, grey }, display, measure);
export const screen = (width = 500) => ({ ...paper(), width, standalone: false });

export const SCATTER = { hidden: [], zoom: null, drag: null };
export const SCORES = { ...SCATTER, regions: true, ellipses: true, biplot: false };

/** The rows of one of a chart's layers. */
export const rowsOf = (chart, name: string) => chart.datasets[name] ?? [];

/** Has Vega draw a chart. Any warning of Vega-Lite's or Vega's fails. */
export async function svgOf(chart) {
  const fail = (...words) => {
    throw new Error(words.join(' '));
  };
  const logger = { level: () => logger, warn: fail, error: fail, info: () => logger, debug: () => logger };
  return new View(parse(compile(chart, { logger }).spec), { renderer: 'none', logger }).toSVG();
}

/** The texts in a drawn chart, each with its lines joined. */
export async function textsOf(chart) {
  const texts = [...(await svgOf(chart)).matchAll(/<text[^>]*>(.*?)<\/text>/g)];
  return texts.map(([, text]) => text.replace(/<\/tspan><tspan[^>]*>/g, ' ').replace(/<[^>]+>/g, ''));
}
