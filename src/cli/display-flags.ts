import type { DisplayOptions } from '../contract/display-options';
import { escaped, list, split, unescaped, type Flag } from './flag';

const COLOUR = 'LABEL=#RRGGBB';

export const DISPLAY_FLAGS: Record<keyof DisplayOptions, Flag> = {
  colours: {
    ...list('colour', COLOUR),
    read: (texts) =>
      texts.map((typed) => split(typed, '=', COLOUR)).map(([name, colour]) => ({ class: unescaped(name), colour })),
    write: (colours: NonNullable<DisplayOptions['colours']>) =>
      colours.map((each) => `${escaped(each.class)}=${each.colour}`),
  },
  order: list('order', 'LABEL'),
};
