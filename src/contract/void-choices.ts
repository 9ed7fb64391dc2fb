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

/** These name columns, so they mean nothing once the file is cut up otherwise. */
export const WITHOUT_COLUMN_CHOICES: Options = {
  ...WITHOUT_CLASS_CHOICES,
  label: undefined,
  features: undefined,
  ignore: undefined,
  include: undefined,
  group: undefined,
  weights: undefined,
};
