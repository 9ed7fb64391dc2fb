import type { Options } from '../contract/options';
import type { ReadingOptions } from '../contract/reading-options';
import { escaped, list, split, text, toggle, unescaped, type Flag } from './flag';

export const READING_FLAGS: Record<keyof ReadingOptions, Flag> = {
  label: text('label', 'COL'),
  classPerFile: toggle('class-per-file'),
  labels: text('labels', 'FILE'),
  fillDown: toggle('fill-down'),
  features: list('feature', 'COL'),
  ignore: list('ignore', 'COL'),
  include: list('include', 'COL'),
  group: text('group', 'COL'),
  weights: text('weights', 'COL'),
  missing: list('missing', 'CODE'),
  asTyped: list('as-typed', 'WHAT'),
  incomplete: text('incomplete', 'HOW'),
  unknown: list('unknown', 'LABEL'),
  classes: list('class', 'LABEL'),
  merge: {
    ...list('merge', 'FROM=TO'),
    read: (texts) =>
      texts.map((typed) => split(typed, '=', 'FROM=TO').map(unescaped)).map(([from, to]) => ({ from, to })),
    write: (pairs: NonNullable<Options['merge']>) => pairs.map(({ from, to }) => `${escaped(from)}=${escaped(to)}`),
  },
  transpose: toggle('transpose'),
  header: toggle('header'),
  delimiter: text('delimiter', 'NAME'),
  decimal: text('decimal', 'MARK'),
  encoding: text('encoding', 'NAME'),
  sheet: text('sheet', 'NAME'),
};
