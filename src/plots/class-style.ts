// How classes are told apart in a plot: by order, colour, shape and label.
import type { DisplayOptions } from '../contract/display-options';
import type { Result } from '../contract/result';
import type { KeyEntry } from './key';
import { fitLabels, widest } from './labels';
import type { Encoding } from './part';
import { paletteColour, SHAPES, type PlotTheme } from './theme';

export interface ClassStyle {
  colour: string;
  shape: string;
  /** Of its lines. They are solid where there is colour. */
  dash: number[];
}

const GREYS = ['#000000', '#949494', '#555555'];
const DASHES = [[], [6, 3], [1.5, 2], [7, 2, 1.5, 2]];

export function classNames(result: Result): string[] {
  return result.classes.map(({ name }) => name);
}

/** The indices of the classes, in the order that the user gave them. */
export function classOrder(result: Result, { order = [] }: DisplayOptions): number[] {
  const names = classNames(result);
  const named = order.map((name) => names.indexOf(name)).filter((index) => index >= 0);
  return [...new Set([...named, ...names.keys()])];
}

export function classStyles(result: Result, theme: Pick<PlotTheme, 'dark' | 'grey' | 'display'>): ClassStyle[] {
  const chosen = new Map(theme.display.colours?.map((each) => [each.class, each.colour]));
  const shapes = Object.values(SHAPES);
  return result.classes.map(({ name }, index) => ({
    colour: theme.grey ? GREYS[index % GREYS.length] : (chosen.get(name) ?? paletteColour(index, theme)),
    shape: shapes[index % shapes.length],
    dash: theme.grey ? DASHES[index % DASHES.length] : [],
  }));
}

/** Colour, shape and dashes by the field `class`, which is an index into the Result's classes. */
export function byClass(result: Result, theme: PlotTheme): Required<Pick<Encoding, 'color' | 'shape' | 'strokeDash'>> {
  const styles = classStyles(result, theme);
  const common = { field: 'class', type: 'nominal', legend: null } as const;
  const domain = [...styles.keys()];
  return {
    color: { ...common, scale: { domain, range: styles.map(({ colour }) => colour) } },
    shape: { ...common, scale: { domain, range: styles.map(({ shape }) => shape) } },
    strokeDash: { ...common, scale: { domain, range: styles.map(({ dash }) => dash) } },
  };
}

/** Each class's place in the user's order, from 1. */
export function classNumbers(result: Result, theme: PlotTheme): string[] {
  const order = classOrder(result, theme.display);
  return result.classes.map((_, index) => String(order.indexOf(index) + 1));
}

/**
 * A label for each class, at most `width` wide. On screen a long name is shortened. An export cuts nothing: where a
 * name does not fit, the classes are numbered, and the key has their names.
 */
export function classLabels(result: Result, width: number, theme: PlotTheme): { labels: string[]; numbered: boolean } {
  const names = classNames(result);
  const numbered = theme.standalone && widest(names, theme.measure) > width;
  return { labels: numbered ? classNumbers(result, theme) : fitLabels(names, width, theme.measure), numbered };
}

/** The key to the classes that are `shown`, in their order. */
export function classKey(result: Result, shown: number[], numbered: boolean, theme: PlotTheme): KeyEntry[] {
  if (!theme.standalone) return [];
  const [styles, numbers] = [classStyles(result, theme), classNumbers(result, theme)];
  return shown.map((index) => {
    const { colour, shape, dash } = styles[index];
    const text = `${numbered ? `${numbers[index]}: ` : ''}${result.classes[index].name}`;
    return { text, symbol: { shape, fill: colour }, ...(theme.grey && { line: { colour, dash } }) };
  });
}
