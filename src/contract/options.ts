import * as z from 'zod/mini';
import { METHOD_NAMES } from './methods';
import { option } from './option';
import { readingOptions, type ReadingOptions } from './reading-options';

const atLeast = (least: number): z.ZodMiniNumber => z.number().check(z.gte(least));
const wholeNumber = (least: number, most: number): z.ZodMiniNumber => z.int().check(z.gte(least), z.lte(most));

/** What is fitted. Changing one of these refits. */
const fitOptions = z.strictObject({
  method: option(z.enum(METHOD_NAMES), 'The method: lda, qda or class-dependent.'),
  shrinkage: option(
    z.union([z.literal('auto'), z.number().check(z.gte(0), z.lte(1))]),
    'Shrink the covariance toward its diagonal: auto, or 0 to 1. Unset: auto where rows are too few, else 0.',
  ),
  pooling: option(z.enum(['size', 'equal']), 'How class covariances are weighed: by size, or equal.'),
  stepwise: option(z.boolean(), "Select features step by step by Wilks' lambda."),
  fToEnter: option(atLeast(0), 'The least F with which a feature enters (3.84).'),
  fToRemove: option(atLeast(0), 'The F below which a feature is removed (2.71).'),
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
    z.enum(['auto', 'loo', 'kfold', 'none']),
    'The validation: loo, kfold, none, or auto for loo where it is exact.',
  ),
  folds: option(wholeNumber(2, 100), 'The number of folds, 2 to 100 (10).'),
  seed: option(wholeNumber(0, 2 ** 31), 'The seed of folds and permutations, a whole number (1).'),
  permutations: option(wholeNumber(0, 100_000), 'Run a permutation test with this many shuffles, up to 100,000.'),
  compare: option(z.boolean(), 'Compare all three methods on the same folds.'),
  boxM: option(z.boolean(), "Give Box's M even where it needs much memory."),
});

/** Every choice a user can make. CLI flags, the panel's form and a saved analysis are views of it. */
export const optionsSchema = z.strictObject({
  ...readingOptions.shape,
  ...fitOptions.shape,
  ...ruleOptions.shape,
  ...validationOptions.shape,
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
