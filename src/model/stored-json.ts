import english from 'zod/v4/locales/en.js';
import * as z from 'zod/mini';
import { Refusal } from '../contract/notice';

/** A kind of JSON file that we write and must be able to read for ever. */
export interface StoredFormat<Content> {
  /** The value of the file's "format" field. */
  id: string;
  version: number;
  /** As messages name it: "model". */
  noun: string;
  schema: z.ZodMiniType<Content>;
}

/** Attaches the text that an editor shows for a field. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  const copy = schema.clone();
  z.globalRegistry.add<z.ZodMiniType>(copy, { description });
  return copy;
}

/** The fields that every stored file starts with. */
export function headerShape<Id extends string>(
  id: Id,
): {
  $schema: z.ZodMiniOptional<z.ZodMiniString>;
  format: z.ZodMiniLiteral<Id>;
  version: z.ZodMiniLiteral<1 | 2>;
} {
  return {
    $schema: z.optional(z.string()),
    format: described(z.literal(id), 'What kind of file this is.'),
    version: described(z.literal([1, 2]), 'The version of the format.'),
  };
}

/** Indented JSON in which a list of numbers, or any short list or object, takes one line. */
export function readableJson(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value) && typeof value[0] === 'number') return `[${value.join(', ')}]`;
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const parts = Object.entries(value)
    .filter(([, entry]) => entry !== undefined)
    .map(([key, entry]) => (isList ? '' : `${JSON.stringify(key)}: `) + readableJson(entry, inner));
  const isShort = parts.reduce((length, part) => length + part.length, 0) < 80 && !parts.join().includes('\n');
  const margin = isList || parts.length === 0 ? '' : ' ';
  const body =
    indent && isShort ? margin + parts.join(', ') + margin : `\n${inner}${parts.join(`,\n${inner}`)}\n${indent}`;
  return isList ? `[${body}]` : `{${body}}`;
}

export function damaged(name: string, { noun }: { noun: string }, path: PropertyKey[], fault: string): Refusal {
  const place = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  const where = place ? ` at "${place.slice(1)}"` : '';
  return new Refusal(`${name} is damaged${where}: ${fault}. Correct it, or save the ${noun} again.`);
}

export function parseStored<Content>(name: string, text: string, format: StoredFormat<Content>): Content {
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new Refusal(`${name} is not valid JSON, so it is either damaged or no saved ${format.noun}.`);
  }
  if (json?.format !== format.id) {
    throw new Refusal(`${name} is not a saved ${format.noun} of LDA Workbench: its "format" is not "${format.id}".`);
  }
  if (typeof json.version === 'number' && json.version > format.version) {
    throw new Refusal(
      `${name} was saved by a newer version of LDA Workbench: it has format version ${json.version}, ` +
        `and this one reads up to ${format.version}. Update LDA Workbench to open it.`,
    );
  }
  const parsed = format.schema.safeParse(json, { error: english().localeError });
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw damaged(name, format, path, message[0].toLowerCase() + message.slice(1));
}
