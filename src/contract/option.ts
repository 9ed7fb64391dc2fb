import * as z from 'zod/mini';

/** An optional field, with the text that the help and the editor show for it. */
export function option<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  const optional = z.optional(schema);
  z.globalRegistry.add<z.ZodMiniType>(optional, { description });
  return optional;
}
