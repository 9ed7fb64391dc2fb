import type { FilePreview } from '../formats/preview';
import { hasFewValues } from '../infer/class-column';
import { classRank, isRemarkHeader, isTelling } from '../infer/header-words';
import { Profile } from '../infer/profile';
import { NameIndex } from '../values/names';

/** The name of a class column that no file names. */
export const CLASS_COLUMN = 'class';

const EDGE_COLUMNS = 12;

/** Classes and identifiers stand near a table's edges, or have a telling name. */
export function tellingFields({ names, floats }: FilePreview): number[] {
  const isTellingField = (field: number): boolean =>
    field < EDGE_COLUMNS || field >= names.length - EDGE_COLUMNS || isTelling(names[field]);
  return [...names.keys()].filter((field) => isTellingField(field) && !floats?.has(names[field]));
}

export function profileOf({ names, sample }: FilePreview, field: number): Profile {
  return new Profile(
    names[field],
    sample.map((row) => row[field]),
  );
}

/** Whether a table has a column that could be taken for the class. Layouts without one give way to it. */
export function mayHoldClass(preview: FilePreview): boolean {
  const { names, classColumns, coverage } = preview;
  if (classColumns) return true;
  const profiles = tellingFields(preview).map((field) => profileOf(preview, field));
  const isFew = (column: Profile): boolean => hasFewValues(column) || (coverage === 'head' && column.counts.size === 1);
  const few = profiles.filter((column) => isFew(column) && !isRemarkHeader(column.name));
  if (few.some(({ kind, name }) => kind === 'text' || classRank(name) > 0)) return true;
  // Among ratings or genotypes, a column of few numbers is nothing special.
  const numeric = profiles.filter(({ kind }) => kind === 'number');
  const edges = [numeric[0]?.name, names.at(-1)];
  return 2 * few.length <= numeric.length && few.some(({ name, isWhole }) => isWhole && edges.includes(name));
}

/** Whether two tables have the same columns, going by their names, or by their number where they have none. */
export function areAlike(first: FilePreview, second: FilePreview): boolean {
  if (!first.header || !second.header) return first.names.length === second.names.length;
  const index = new NameIndex(first.names);
  const shared = second.names.filter((name) => index.find(name) >= 0).length;
  return 2 * shared > Math.max(first.names.length, second.names.length);
}

/** The column that an option gives by name or number, if the table has it. */
export function fieldNamed({ names }: FilePreview, reference: string): number | undefined {
  const field = new NameIndex(names).find(reference);
  return field >= 0 ? field : String(Number(reference) - 1) in names ? Number(reference) - 1 : undefined;
}
