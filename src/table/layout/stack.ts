import { Refusal } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { Coverage, FilePreview } from '../formats/preview';
import { classRank, isRemarkHeader } from '../infer/header-words';
import { Profile } from '../infer/profile';
import type { Cell } from '../values/cells';
import { NameIndex, uniqueNames } from '../values/names';

/** Several files as one table, in the first file's order of columns. */
export interface StackedTable {
  previews: FilePreview[];
  /** The files, as a message names them. */
  title: string;
  names: string[];
  header: string[] | null;
  /** Columns that only some files have. */
  unshared: string[];
  /** For each file, the field that holds each column. */
  fields: number[][];
  sample: Cell[][];
  coverage: Coverage;
}

const SAME_COLUMNS = 'Files that are analyzed together need the same columns.';

function fieldsByPosition(previews: FilePreview[]): number[][] {
  const [first] = previews;
  return previews.map(({ input, names }, file) => {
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

function fieldsByName(previews: FilePreview[], ignore: string[]): number[][] {
  const indexes = previews.map(({ names }) => new NameIndex(names));
  const lacking = (name: string): number => indexes.findIndex((index) => index.find(name) < 0);
  for (const preview of previews) {
    const missing = preview.names.filter((name, field) => lacking(name) >= 0 && !isDispensable(preview, field, ignore));
    if (missing.length === 0) continue;
    const file = lacking(missing[0]);
    const absent = missing.filter((name) => lacking(name) === file);
    const canBeLeftOut = missing.length < preview.names.length / 2;
    throw new Refusal(
      `${previews[file].input.name} lacks ${listed(absent)}, which ${preview.input.name} has. ${SAME_COLUMNS}`,
      {
        place: { file },
        remedies: canBeLeftOut
          ? [{ title: `Leave out ${listed(missing)}`, options: { ignore: [...ignore, ...missing] } }]
          : [],
      },
    );
  }
  const shared = previews[0].names.filter((name) => lacking(name) < 0);
  const fields = indexes.map((index) => shared.map((name) => index.find(name)));
  const file = fields.findIndex((own) => own.length === 0 || new Set(own).size < own.length);
  if (file >= 0)
    throw new Refusal(`The columns of ${previews[file].input.name} do not match. ${SAME_COLUMNS}`, { place: { file } });
  return fields;
}

export function stack(previews: FilePreview[], ignore: string[] = []): StackedTable {
  const [first] = previews;
  const isSame = ({ names }: FilePreview): boolean =>
    names === first.names ||
    (names.length === first.names.length && names.every((name, field) => name === first.names[field]));
  const byName = !previews.every(isSame) && previews.every(({ header, weakHeader }) => header && !weakHeader);
  const fields = byName ? fieldsByName(previews, ignore) : fieldsByPosition(previews);
  const commentsDiffer = first.weakHeader && previews.some(({ names }) => String(names) !== String(first.names));
  const shared = <T>(row: T[], file = 0): T[] => (byName ? fields[file].map((field) => row[field]) : row);
  const names = commentsDiffer ? uniqueNames(null, first.names.length) : shared(first.names);
  const coverages = previews.map(({ coverage }) => coverage);
  const index = new NameIndex(names);
  return {
    previews,
    title: previews.length === 1 ? first.input.name : listed(previews.map(({ input }) => input.name)),
    names,
    header: commentsDiffer || !first.header ? null : shared(first.header),
    unshared: byName
      ? [...new Set(previews.flatMap((preview) => preview.names.filter((name) => index.find(name) < 0)))]
      : [],
    fields,
    sample: previews.flatMap(({ sample }, file) => sample.map((row) => shared(row, file))),
    coverage: coverages.includes('head') ? 'head' : coverages.includes('spread') ? 'spread' : 'all',
  };
}
