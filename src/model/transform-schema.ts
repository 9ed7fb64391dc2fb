import * as z from 'zod/mini';
import { fromRows, toRows } from '../kernels/dense';
import type { Transform } from '../transforms/table';
import { described } from './stored-json';

const vector = z.array(z.number());
const positive = z.number().check(z.gt(0));

/** Places in a list, each counted from 0. */
export const places = z.array(z.int().check(z.gte(0))).check(z.minLength(1));

const columns = described(places, 'The features that it acts on, counted from 0.');
const means = described(vector, "Each column's mean in training, for rows with missing values.");
const kind = <Kind extends Transform['kind']>(name: Kind, description: string): z.ZodMiniLiteral<Kind> =>
  described(z.literal(name), description);

export const transformSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: kind('log', 'The natural logarithm.'),
    columns,
    floors: described(z.array(positive), 'For each column, what stands in for a value of 0 or less.'),
  }),
  z.strictObject({ kind: kind('asinh', 'asinh(x / scale).'), columns, scales: z.array(positive) }),
  z.strictObject({ kind: kind('centre', "Takes off the row's mean."), columns, means }),
  z.strictObject({ kind: kind('snv', 'Gives the row mean 0 and standard deviation 1.'), columns, means }),
  z.strictObject({
    kind: kind('derivative', 'The Savitzky-Golay first derivative of order 2.'),
    window: described(z.int().check(z.gte(3)), 'An odd number of columns.'),
    columns,
    means,
  }),
  z.strictObject({
    kind: kind('pca', 'Principal components, loadings · (x - centre). They replace the whole row.'),
    columns,
    centre: vector,
    loadings: described(z.array(vector).check(z.minLength(1)), 'One row per component.'),
    variances: described(z.array(positive), "Each component's variance, for rows with missing values."),
    residualVariance: described(positive, 'The mean variance in the other directions.'),
  }),
]);

export type StoredTransform = z.infer<typeof transformSchema>;

export function storeTransform(transform: Transform): StoredTransform {
  return transform.kind === 'pca' ? { ...transform, loadings: toRows(transform.loadings) } : transform;
}

export function loadTransform(stored: StoredTransform): Transform {
  return stored.kind === 'pca' ? { ...stored, loadings: fromRows(stored.loadings) } : stored;
}
