import * as z from 'zod/mini';
import { METHOD_NAMES } from '../contract/methods';
import { featureSchema } from './reading-schema';
import { described, headerShape } from './stored-json';
import { places, transformSchema } from './transform-schema';

// Users keep these files for years. A field is never renamed or given a new meaning: that needs a new version.
// Version 2 only added optional fields, so version 1 needs no migration.

const ID = 'lda-workbench-model';
const vector = z.array(z.number());
const matrix = z.array(vector);
const positive = z.number().check(z.gt(0));
const notNegative = z.number().check(z.gte(0));

const axes = z.strictObject({
  eigenvalues: vector.check(z.minLength(1)),
  weights: described(matrix, "One row per axis. A row's scores are weights · (x - centre)."),
  centroids: described(matrix, 'One row per class: its mean scores.'),
});

const logDeterminant = described(z.number(), 'The natural logarithm of the determinant of the covariance.');
const covariance = z.discriminatedUnion('form', [
  z.strictObject({
    form: z.literal('triangular'),
    logDeterminant,
    whitening: described(matrix, 'A lower triangle. The squared distance of a difference d is |whitening · d|².'),
  }),
  z.strictObject({
    form: z.literal('low-rank'),
    logDeterminant,
    diagonal: z.array(positive),
    correction: described(matrix, 'The squared distance of a difference d is sum(diagonal · d²) - |correction · d|².'),
  }),
]);

const storedClass = z.strictObject({
  name: z.string(),
  count: described(z.int().check(z.gte(1)), 'How many rows it was fitted to.'),
  prior: described(positive, 'Its prior probability.'),
  mean: described(vector, 'One value per input.'),
  covariance: described(z.optional(covariance), 'Its own covariance. QDA and RDA only.'),
  axes: described(z.optional(axes), 'Its own axes. Class-dependent LDA only.'),
});

export const modelSchema = z.strictObject({
  ...headerShape(ID),
  method: z.enum(METHOD_NAMES),
  shrinkage: described(notNegative.check(z.lte(1)), 'How far the covariances were shrunk toward their diagonals.'),
  classical: described(
    z.optional(z.boolean()),
    'The covariances are plain sample covariances, so typicality is valid. Unset: where there is no shrinkage.',
  ),
  labels: z.strictObject({
    column: described(z.nullable(z.string()), 'The class column; null where each file was a class.'),
    merge: described(z.array(z.strictObject({ from: z.string(), to: z.string() })), 'Labels read as another.'),
    unknown: described(z.array(z.string()), 'Labels that mark a row as having no class.'),
  }),
  features: z.array(featureSchema).check(z.minLength(1)),
  ranges: described(
    z.optional(z.array(z.tuple([z.number(), z.number()]))),
    'For each feature, the lowest and highest usual value. A file with many rows outside gets a warning.',
  ),
  transforms: described(z.optional(z.array(transformSchema)), 'Applied to each row, in this order.'),
  inputs: described(
    z.optional(places),
    'Which of the transformed features, or components, the model takes, counted from 0. Unset: all.',
  ),
  classes: z.array(storedClass).check(z.minLength(2)),
  decision: z.strictObject({
    axes: described(z.int().check(z.gte(1)), 'Classify on at most this many leading axes. QDA and RDA ignore it.'),
    costs: described(z.nullable(z.array(z.array(notNegative))), 'A row per true class, a column per predicted one.'),
    positive: described(z.nullable(z.string()), 'The positive one of two classes.'),
    threshold: described(z.nullable(z.number()), 'Predict it above these posterior log-odds, whatever the costs.'),
    calibration: described(z.optional(positive), 'A factor on the log posteriors. Unset: 1.'),
  }),
  centre: described(vector, 'The point whose scores are 0.'),
  axes: described(axes, 'The discriminant axes of the pooled covariance.'),
  pooledCovariance: described(z.optional(covariance), 'For typicality and rows with missing values. LDA only.'),
});

export const MODEL_FORMAT = { id: ID, version: 2, noun: 'model', schema: modelSchema } as const;

export type StoredModel = z.infer<typeof modelSchema>;
export type StoredAxes = z.infer<typeof axes>;
export type StoredCovariance = z.infer<typeof covariance>;
