import * as z from 'zod/mini';
import { Refusal } from './notice';
import { describeOption, optionsSchema, type Options } from './options';

/** The options if they are valid; otherwise a refusal that says what the first wrong one takes. */
export function checkOptions(given: unknown): Options {
  const checked = z.safeParse(optionsSchema, given);
  if (checked.success) return checked.data;
  const [issue] = checked.error.issues;
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0)
    throw new Refusal(`There is no option "${issue.keys[0]}".`);
  const key = issue.path[0] as keyof Options;
  const value = JSON.stringify((given as Options)[key]);
  throw new Refusal(`The option "${key}" cannot be ${value}. ${describeOption(key)}`);
}
