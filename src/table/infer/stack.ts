import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { counted, grouped, listed } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import type { Cell } from '../values/cells';
import { classRank, isRemarkHeader } from './header-words';
import { Profile } from './profile';
import { NameIndex, uniqueNames } from '../values/names';
import type { FilePreview } from '../source';

/** Several files as one table, in the first file's order of columns. */
export interface Stack {
  glimpses: FilePreview[];
  /** The files, as a message names them. */
  title: string;
  names: string[];
  header: string[] | null;
  /** Columns that only some files have. */
  unshared: string[];
  /** For each file, the field that holds each column. */
  fields: number[][];
  sample: Cell[][];
  reach: FilePreview['reach'];
}

/** Refuses a file that has no table to speak of. */
export function checkShape({ input, names, objection, estimatedRows, sample }: FilePreview): void {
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

const SAME_COLUMNS = 'Files that are analyzed together need the same columns.';

function fieldsByPosition(glimpses: FilePreview[]): number[][] {
  const [first] = glimpses;
  return glimpses.map(({ input, names }, file) => {
    if (names.length === first.names.length) return [...names.keys()];
    const sizes = `${first.input.name} has ${counted(first.names.length, 'variable')}, but ${input.name} has ${names.length}`;
    throw new Refusal(`${sizes}. ${SAME_COLUMNS}`, { place: { file } });
  });
}

/** Notes, and columns that the user leaves out, need not be in every file. Measurements and classes must. */
function isDispensable({ names, sample, floats }: FilePreview, field: number, ignore: string[]): boolean {
  if (ignore.includes(names[field])) return true;
  const profile = new Profile(
    names[field],
    sample.map((row) => row[field]),
  );
  if (profile.kind === 'number' || floats?.has(profile.name) || classRank(profile.name) > 0) return false;
  return (
    isRemarkHeader(profile.name) || profile.counts.size === 0 || profile.isNearlyDistinct || profile.kind === 'date'
  );
}

function fieldsByName(glimpses: FilePreview[], ignore: string[]): number[][] {
  const indexes = glimpses.map(({ names }) => new NameIndex(names));
  const lacking = (name: string): number => indexes.findIndex((index) => index.find(name) < 0);
  for (const glimpse of glimpses) {
    const missing = glimpse.names.filter((name, field) => lacking(name) >= 0 && !isDispensable(glimpse, field, ignore));
    if (missing.length === 0) continue;
    const file = lacking(missing[0]);
    const absent = missing.filter((name) => lacking(name) === file);
    const canBeLeftOut = missing.length < glimpse.names.length / 2;
    throw new Refusal(
      `${glimpses[file].input.name} lacks ${listed(absent)}, which ${glimpse.input.name} has. ${SAME_COLUMNS}`,
      {
        place: { file },
        remedies: canBeLeftOut
          ? [{ title: `Leave out ${listed(missing)}`, options: { ignore: [...ignore, ...missing] } }]
          : [],
      },
    );
  }
  const shared = glimpses[0].names.filter((name) => lacking(name) < 0);
  const fields = indexes.map((index) => shared.map((name) => index.find(name)));
  const file = fields.findIndex((own) => own.length === 0 || new Set(own).size < own.length);
  if (file >= 0)
    throw new Refusal(`The columns of ${glimpses[file].input.name} do not match. ${SAME_COLUMNS}`, { place: { file } });
  return fields;
}

export function stack(glimpses: FilePreview[], ignore: string[] = []): Stack {
  const [first] = glimpses;
  const byName = glimpses.length > 1 && glimpses.every(({ header, weakHeader }) => header && !weakHeader);
  const fields = byName ? fieldsByName(glimpses, ignore) : fieldsByPosition(glimpses);
  const commentsDiffer = first.weakHeader && glimpses.some(({ names }) => String(names) !== String(first.names));
  const shared = <T>(row: T[], file = 0): T[] => (byName ? fields[file].map((field) => row[field]) : row);
  const names = commentsDiffer ? uniqueNames(null, first.names.length) : shared(first.names);
  const reaches = glimpses.map(({ reach }) => reach);
  const index = new NameIndex(names);
  return {
    glimpses,
    title: glimpses.length === 1 ? first.input.name : listed(glimpses.map(({ input }) => input.name)),
    names,
    header: commentsDiffer || !first.header ? null : shared(first.header),
    unshared: byName
      ? [...new Set(glimpses.flatMap((glimpse) => glimpse.names.filter((name) => index.find(name) < 0)))]
      : [],
    fields,
    sample: glimpses.flatMap(({ sample }, file) => sample.map((row) => shared(row, file))),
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
