import { LIMITS } from '../contract/limits';
import { Refusal } from '../contract/notice';
import { counted, grouped, listed } from '../contract/phrases';
import type { Input } from '../contract/reading';
import type { Cell } from './cells';
import { NameIndex, uniqueNames } from './names';
import type { Glimpse } from './source';

/** Several files as one table, in the first file's order of columns. */
export interface Stack {
  glimpses: Glimpse[];
  /** The files, as a message names them. */
  title: string;
  names: string[];
  header: string[] | null;
  /** For each file, the field that holds each column. */
  fields: number[][];
  sample: Cell[][];
  reach: Glimpse['reach'];
}

/** Refuses a file that has no table to speak of. */
export function checkShape({ input, names, objection, estimatedRows, sample }: Glimpse): void {
  if (names.length > LIMITS.columns) {
    throw new Refusal(
      `${input.name} has ${grouped(names.length)} columns, and the limit is ${grouped(LIMITS.columns)}.`,
    );
  }
  if (estimatedRows === 0) throw new Refusal(`${input.name} has a header but no rows of data.`);
  if (objection) throw objection;
  if (sample.length === 0)
    throw new Refusal(`No row of ${input.name} has the table's ${counted(names.length, 'field')}.`);
}

function fieldsOf(glimpse: Glimpse, first: Glimpse, file: number): number[] {
  const [own, wanted] = [glimpse.names, first.names];
  const byName = glimpse.header && first.header && !glimpse.weakHeader && !first.weakHeader;
  const advice = 'Files that are analyzed together need the same columns.';
  if (!byName || file === 0) {
    if (own.length === wanted.length) return [...own.keys()];
    const sizes = `${first.input.name} has ${counted(wanted.length, 'variable')}, but ${glimpse.input.name} has ${own.length}`;
    throw new Refusal(`${sizes}. ${advice}`, { place: { file } });
  }
  const index = new NameIndex(own);
  const fields = wanted.map((name) => index.find(name));
  const found = new Set(fields);
  const missing = wanted.filter((_, column) => fields[column] < 0);
  const extra = own.filter((_, field) => !found.has(field));
  if (missing.length + extra.length === 0 && found.size === fields.length) return fields;
  const [has, lacks, names] = missing.length > 0 ? [first, glimpse, missing] : [glimpse, first, extra];
  throw new Refusal(`${lacks.input.name} lacks ${listed(names)}, which ${has.input.name} has. ${advice}`, {
    place: { file },
  });
}

export function stack(glimpses: Glimpse[]): Stack {
  const [first] = glimpses;
  const fields = glimpses.map((glimpse, file) => fieldsOf(glimpse, first, file));
  const commentsDiffer = first.weakHeader && glimpses.some(({ names }) => String(names) !== String(first.names));
  const reaches = glimpses.map(({ reach }) => reach);
  return {
    glimpses,
    title: glimpses.length === 1 ? first.input.name : listed(glimpses.map(({ input }) => input.name)),
    names: commentsDiffer ? uniqueNames(null, first.names.length) : first.names,
    header: commentsDiffer ? null : first.header,
    fields,
    sample: glimpses.flatMap(({ sample }, file) =>
      file === 0 ? sample : sample.map((row) => fields[file].map((field) => row[field])),
    ),
    reach: reaches.includes('head') ? 'head' : reaches.includes('spread') ? 'spread' : 'all',
  };
}

/** A class name for each file: its name without extension, or with as much more as tells the files apart. */
export function fileClassNames(inputs: Input[]): string[] {
  const namings = [
    ({ name }: Input): string => name.replace(/^.*[\\/]/, '').replace(/(?<=.)\.\w+(\.gz)?$/i, ''),
    ({ name }: Input): string => name,
    (input: Input): string => ('path' in input ? input.path.split(/[\\/]/).slice(-2).join('/') : input.name),
  ];
  const distinct = namings.map((naming) => inputs.map(naming)).find((names) => new Set(names).size === inputs.length);
  return (distinct ?? uniqueNames(inputs.map(namings[0]), inputs.length)).map((name) => name.normalize('NFC'));
}
