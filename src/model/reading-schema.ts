import * as z from 'zod/mini';
import { described } from './stored-json';

// How a model reads a new file. A field is never renamed or given a new meaning.

export const featureSchema = z.strictObject({
  name: z.string(),
  column: described(z.string(), 'The column that it is read from.'),
  level: described(z.optional(z.string()), 'The feature is 1 where the column holds this text, and 0 elsewhere.'),
  levels: described(z.optional(z.array(z.string())), 'Every known text of the column; any other gives no prediction.'),
  unit: described(z.optional(z.string()), 'What the numbers were measured in. A file in another unit is refused.'),
  missing: described(z.optional(z.array(z.number())), 'Numbers that mark a missing value.'),
  belowLimit: described(z.optional(z.number()), 'The value of a cell such as "<LOD".'),
});
