// Changes that unset the options which another choice makes void.
import type { Options } from './options';

/** These name classes, so they mean nothing under another class column. */
export const WITHOUT_CLASS_CHOICES: Options = {
  classes: undefined,
  unknown: undefined,
  merge: undefined,
  priors: undefined,
  costs: undefined,
  positive: undefined,
  threshold: undefined,
  axes: undefined,
};
