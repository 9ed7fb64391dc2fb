import * as z from 'zod/mini';
import { option } from './option';

/** How classes look in plots. These change no number, and a name that is not a class is passed over. */
export const displayOptions = z.strictObject({
  colours: option(
    z.array(z.strictObject({ class: z.string(), colour: z.string().check(z.regex(/^#[\da-fA-F]{6}$/)) })),
    'The colour of a class in plots, as #rrggbb.',
  ),
  order: option(z.array(z.string()), 'The order of the classes in plots. Those not named come last.'),
});
export type DisplayOptions = z.infer<typeof displayOptions>;
