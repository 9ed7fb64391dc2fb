import type { Config } from 'vega-lite';
import { keyParts, type KeyEntry } from './key';
import { FONT_SIZE, LINE_HEIGHT, wrap } from './labels';
import type { Layered, Part } from './part';
import type { PlotTheme } from './theme';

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

interface Plan {
  margin: Margin;
  /** Of the plotting area. It is as wide as the margins allow unless `width` is given. */
  height: number;
  width?: number;
  /** Sentences that a reader needs to read the plot rightly. */
  notes: (string | false | null)[];
  /** What `NAME_LABEL` looks up. */
  names?: (string | string[])[];
  /** What each kind of mark stands for. Only an export draws it: the page has one legend for all its plots. */
  key?: KeyEntry[];
  /** Shared by all parts. */
  encoding?: Layered['encoding'];
  parts: (Part | false | null)[];
}

const KEY_INSET = 4;
export const MARGIN: Margin = { left: 48, right: 12, top: 8, bottom: 38 };
/** Labels an axis of indices with the plan's names. */
export const NAME_LABEL = 'names[datum.value]';

export function chart(theme: PlotTheme, plan: Plan): Chart {
  const { margin, height, width = innerWidth(theme, margin) } = plan;
  const x = titled(plan.encoding?.x, width + 2 * margin.right, theme);
  const y = titled(plan.encoding?.y, height, theme);
  const bottom = margin.bottom + x.extra;
  const corner = { left: KEY_INSET - margin.left, top: height + bottom + KEY_INSET };
  const key = keyParts(theme.standalone ? (plan.key ?? []) : [], corner, theme.width - 2 * KEY_INSET, theme);
  const parts = [...plan.parts.filter((part): part is Part => !!part), ...key.parts];
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    description: plan.notes.filter(Boolean).join(' '),
    width,
    height,
    padding: {
      ...margin,
      right: theme.standalone ? theme.width - margin.left - width : margin.right,
      bottom: bottom + (key.height && key.height + KEY_INSET),
    },
    autosize: { type: 'none' },
    background: theme.standalone ? theme.background : 'transparent',
    params: [{ name: 'names', value: plan.names ?? [] }],
    encoding: { ...plan.encoding, x: x.channel, y: y.channel },
    layer: parts.map(({ name, ...part }) => ({ ...part, rows: undefined, data: { name } })),
    datasets: Object.fromEntries(parts.map((part) => [part.name, part.rows])),
    config: config(theme),
  };
}

/** Wraps an axis's title to the axis's length. `extra` is the room that its further lines take. */
function titled<Channel extends object>(
  channel: Channel | undefined,
  length: number,
  theme: PlotTheme,
): { channel: Channel | undefined; extra: number } {
  const axis = channel && 'axis' in channel ? (channel.axis as { title?: unknown } | null) : null;
  if (!channel || typeof axis?.title !== 'string') return { channel, extra: 0 };
  const title = wrap(axis.title, length, theme.measure);
  return { channel: { ...channel, axis: { ...axis, title } }, extra: LINE_HEIGHT * (title.length - 1) };
}

export function innerWidth(theme: PlotTheme, margin: Margin): number {
  return Math.max(40, Math.floor(theme.width - margin.left - margin.right));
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
      labelFontSize: FONT_SIZE,
      labelLineHeight: LINE_HEIGHT,
      labelLimit: 0,
      labelPadding: 5,
      titleColor: ink,
      titleFontSize: FONT_SIZE,
      titleLineHeight: LINE_HEIGHT,
      titleFontWeight: 'normal',
      titlePadding: 6,
    },
    text: { color: ink, fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT },
    rule: { color: ink },
  };
}
