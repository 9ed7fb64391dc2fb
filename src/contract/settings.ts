import type { Options } from './options';

/** The value of each option that is not set. Those not listed depend on the data, or are off. */
export const DEFAULTS = {
  transforms: [],
  window: 11,
  method: 'lda',
  robust: false,
  pooling: 'size',
  stepwise: false,
  fToEnter: 3.84,
  fToRemove: 2.71,
  priors: 'proportional',
  costs: [],
  validation: 'auto',
  folds: 10,
  repeats: 1,
  byRow: false,
  bootstrap: 0,
  seed: 1,
  permutations: 0,
  compare: false,
  boxM: false,
} satisfies Options;

/** The options with every default filled in. Nothing else in the program knows a default. */
export type Settings = Options &
  Required<Pick<Options, keyof typeof DEFAULTS>> & {
    /** No method was named, so tuning may choose one. */
    anyMethod: boolean;
  };

export function resolveOptions(options: Options): Settings {
  const given: Options = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const settings: Settings = { ...DEFAULTS, ...given, anyMethod: given.method === undefined };
  if (given.fToRemove === undefined) settings.fToRemove = Math.min(settings.fToRemove, settings.fToEnter);
  if ((given.folds !== undefined || settings.repeats > 1) && settings.validation === 'auto')
    settings.validation = 'kfold';
  return settings;
}
