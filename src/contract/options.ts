import * as z from 'zod/mini';
import { displayOptions } from './display-options';
import { METHOD_NAMES } from './methods';
import { option } from './option';
import { readingOptions, type ReadingOptions } from './reading-options';

const atLeast = (least: number): z.ZodMiniNumber => z.number().check(z.gte(least));
const wholeNumber = (least: number, most: number): z.ZodMiniNumber => z.int().check(z.gte(least), z.lte(most));

const share = z.number().check(z.gte(0), z.lte(1));

export const TRANSFORM_NAMES = ['log', 'clr', 'snv', 'derivative'] as const;
export type TransformName = (typeof TRANSFORM_NAMES)[number];

/** What is done to the rows before the fit, in this order, and again in each fold. */
const preparationOptions = z.strictObject({
  transforms: option(
    z.array(z.enum(TRANSFORM_NAMES)).check(z.maxLength(8)),
    'Transform each row, in this order: log, clr, snv or derivative.',
  ),
  window: option(
    wholeNumber(3, 999).check(z.refine((width) => width % 2 === 1)),
    "The derivative's window, an odd number of columns from 3 (11).",
  ),
  top: option(wholeNumber(1, 100_000), 'Keep this many features, those of largest one-way F.'),
  pca: option(wholeNumber(1, 1000), 'Fit on this many principal components, up to 1,000.'),
});

/** What is fitted. Changing one of these refits. */
const fitOptions = z.strictObject({
  method: option(z.enum(METHOD_NAMES), `The method: ${METHOD_NAMES.join(', ')}.`),
  blend: option(share, "Under rda, the pooled covariance's share in each class's: 0 is QDA, 1 is LDA. Unset: tuned."),
  shrinkage: option(
    z.union([z.literal('auto'), share]),
    'Shrink the covariance toward its diagonal: auto, or 0 to 1. Unset: tuned where rows are too few, else 0.',
  ),
  pooling: option(z.enum(['size', 'equal']), 'How class covariances are weighed: by size, or equal.'),
  stepwise: option(z.boolean(), "Select features step by step by Wilks' lambda."),
  fToEnter: option(atLeast(0), 'The least F with which a feature enters (3.84).'),
  fToRemove: option(atLeast(0), 'The F below which a feature is removed (2.71).'),
  robust: option(z.boolean(), 'Set outliers aside, by minimum covariance determinant estimates.'),
  tune: option(z.boolean(), 'Choose shrinkage, feature count and a log-like transform by nested validation.'),
  calibrate: option(z.boolean(), 'Calibrate the posteriors by inner validation. Unset: where rows are too few.'),
});

/** How a fitted model decides. */
const ruleOptions = z.strictObject({
  priors: option(
    z.union([
      z.enum(['proportional', 'equal']),
      z.array(z.strictObject({ class: z.string(), prior: z.number().check(z.gt(0)) })),
    ]),
    'Prior probabilities: proportional, equal, or a number above 0 for each class.',
  ),
  costs: option(
    z.array(z.strictObject({ actual: z.string(), predicted: z.string(), cost: atLeast(0) })),
    'The cost of each kind of error, 0 or more; 1 where none is given.',
  ),
  axes: option(wholeNumber(1, 1000), 'Classify on this many leading axes.'),
  positive: option(z.string(), 'The positive one of two classes. Unset: the rarer.'),
  threshold: option(z.number(), 'Predict the positive class above these posterior log-odds. Overrides costs.'),
});

const validationOptions = z.strictObject({
  validation: option(
    z.enum(['auto', 'loo', 'kfold', 'blocks', 'none']),
    'The validation: loo, kfold, blocks (contiguous folds), none, or auto for loo where it is exact.',
  ),
  folds: option(wholeNumber(2, 100), 'The number of folds, 2 to 100 (10).'),
  repeats: option(wholeNumber(1, 100), 'Repeat k-fold validation this many times, up to 100, on other folds.'),
  byRow: option(z.boolean(), 'Hold rows out singly, although they come in groups.'),
  scores: option(
    z.enum(['training', 'held-out']),
    'The scores to plot: training or held-out. Unset: held-out where the fit flatters.',
  ),
  bootstrap: option(wholeNumber(0, 10_000), 'Give intervals for the weights from this many resamples, up to 10,000.'),
  seed: option(wholeNumber(0, 2 ** 31), 'The seed of all resampling, a whole number (1).'),
  permutations: option(wholeNumber(0, 100_000), 'Run a permutation test with this many shuffles, up to 100,000.'),
  compare: option(z.boolean(), 'Compare the methods on the same folds.'),
  boxM: option(z.boolean(), "Give Box's M even where it needs much memory."),
});

/** Every choice a user can make. CLI flags, the panel's form and a saved analysis are views of it. */
export const optionsSchema = z.strictObject({
  ...readingOptions.shape,
  ...preparationOptions.shape,
  ...fitOptions.shape,
  ...ruleOptions.shape,
  ...validationOptions.shape,
  ...displayOptions.shape,
});

export type Options = z.infer<typeof optionsSchema>;

/** Those of the options that are about reading. */
export function readingOptionsOf(options: Options): ReadingOptions {
  const keys = Object.keys(readingOptions.shape) as (keyof ReadingOptions)[];
  return Object.fromEntries(keys.filter((key) => options[key] !== undefined).map((key) => [key, options[key]]));
}

export function describeOption(key: keyof Options): string {
  return z.globalRegistry.get(optionsSchema.shape[key])?.description ?? '';
}
