import type { Config, TopLevelSpec } from 'vega-lite';
import type { Result } from '../contract/result';
import { classColour, classShape, type PlotTheme } from './theme';

type Layered = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Extract<Layered['layer'][number], { mark: unknown }>;
export type Encoding = NonNullable<Layer['encoding']>;
export type Range = [number, number];

export interface Margin {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/**
 * A Vega-Lite spec of known size, whose data all lie in `datasets`, so that a page can swap them without
 * compiling again. Users' text is only ever a value: never a field name or part of an expression.
 */
export type Chart = Layered & {
  width: number;
  height: number;
  padding: Margin;
  description: string;
  datasets: Record<string, object[]>;
};

/** A layer with its rows. Parts that share a `name` share their rows. */
export type Part = Layer & { name: string; rows: object[] };

interface Plan {
  margin: Margin;
  /** Of the plotting area. It is as wide as the margins allow unless `width` is given. */
  height: number;
  width?: number;
  /** Sentences that a reader needs to read the plot rightly. */
  notes: (string | false | null)[];
  /** What `NAME_LABEL` looks up. */
  names?: string[];
  /** Shared by all parts. */
  encoding?: Layered['encoding'];
  parts: (Part | false | null)[];
}

export const MARGIN: Margin = { left: 48, right: 12, top: 8, bottom: 38 };
/** Labels an axis or legend of indices with the plan's names. */
export const NAME_LABEL = 'names[datum.value]';
const CHARACTER_WIDTH = 6.6;

export function chart(theme: PlotTheme, plan: Plan): Chart {
  const parts = plan.parts.filter((part): part is Part => !!part);
  const description = plan.notes.filter(Boolean).join(' ');
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    description,
    width: plan.width ?? innerWidth(theme, plan.margin),
    height: plan.height,
    padding: theme.standalone ? { left: 12, right: 12, top: 12, bottom: 12 } : plan.margin,
    autosize: { type: theme.standalone ? 'pad' : 'none' },
    background: theme.standalone ? theme.background : 'transparent',
    ...(theme.standalone && description ? { title: { text: wrapped(description) } } : {}),
    params: [{ name: 'names', value: plan.names ?? [] }],
    encoding: plan.encoding,
    layer: parts.map(({ name, ...part }) => ({ ...part, rows: undefined, data: { name } })),
    datasets: Object.fromEntries(parts.map((part) => [part.name, part.rows])),
    config: config(theme),
  };
}

export function innerWidth(theme: PlotTheme, margin: Margin): number {
  return Math.max(40, Math.floor(theme.width - margin.left - margin.right));
}

/** About how many pixels the longest of these labels needs, up to `most`. */
export function labelWidth(labels: string[], most: number): number {
  const longest = labels.reduce((length, label) => Math.max(length, label.length), 1);
  return Math.ceil(Math.min(most, longest * CHARACTER_WIDTH + 4));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The least and greatest value, set apart if they are the same. */
export function extent(values: number[]): Range {
  const low = values.reduce((least, value) => Math.min(least, value), Infinity);
  const high = values.reduce((most, value) => Math.max(most, value), -Infinity);
  if (low < high) return [low, high];
  return values.length > 0 ? [low - 1, low + 1] : [0, 1];
}

/** The range grown about its middle. */
export function stretched([low, high]: Range, factor: number): Range {
  const half = ((high - low) * factor) / 2;
  return [(low + high) / 2 - half, (low + high) / 2 + half];
}

/** Evenly spaced values from one end to the other, both included. */
export function spaced([low, high]: Range, intervals: number): number[] {
  return Array.from({ length: intervals + 1 }, (_, step) => low + ((high - low) * step) / intervals);
}

export function classNames(result: Result): string[] {
  return result.classes.map(({ name }) => name);
}

/** Colour and shape by the field `class`, which is an index into the plan's names. */
export function byClass(result: Result, theme: PlotTheme): Required<Pick<Encoding, 'color' | 'shape'>> {
  const domain = result.classes.map((_, index) => index);
  const legend = theme.standalone ? { title: result.label, labelExpr: NAME_LABEL } : null;
  const common = { field: 'class', type: 'nominal', legend } as const;
  return {
    color: { ...common, scale: { domain, range: domain.map((index) => classColour(index, theme.dark)) } },
    shape: { ...common, scale: { domain, range: domain.map(classShape) } },
  };
}

function wrapped(text: string): string[] {
  return (text.match(/[^ ].{0,114}(?= |$)|[^ ]+/g) ?? []).map((line) => line.trim());
}

function config({ ink, muted, grid, font }: PlotTheme): Config {
  return {
    font,
    // The page describes each plot as a whole; a label for each of 10,000 marks would help no one.
    aria: false,
    view: { stroke: grid },
    axis: {
      domain: false,
      ticks: false,
      gridColor: grid,
      labelColor: muted,
      labelFontSize: 11,
      labelPadding: 5,
      titleColor: ink,
      titleFontSize: 11,
      titleFontWeight: 'normal',
      titlePadding: 6,
    },
    legend: { labelColor: ink, titleColor: ink, labelFontSize: 11, labelLimit: 260, symbolOpacity: 1, symbolLimit: 84 },
    title: { orient: 'bottom', anchor: 'start', color: muted, fontSize: 10, fontWeight: 'normal', offset: 12 },
    text: { color: ink, fontSize: 11 },
    rule: { color: ink },
  };
}
