import type { FilePreview } from '../../formats/preview';
import { idHeader } from '../../infer/header-words';
import type { Profile } from '../../infer/profile';
import { DATA_EXTENSIONS } from '../../io/folder';
import { type Cell, cleanText } from '../../values/cells';
import { NameIndex } from '../../values/names';
import { profileOf, tellingFields } from '../clues';
import type { LoadedPreview } from '../loaded';

/** A column of a table and a column of a sample sheet that name the same samples. */
export interface Key {
  field: number;
  sheetField: number;
}

const FILE_EXTENSION = new RegExp(`\\.(?:${DATA_EXTENSIONS.join('|')})$`);

/** A name as it survives R, which writes X12.a for 12-a, and spreadsheets, which write 7 for 007. */
function loosely(key: string): string {
  return key
    .toLowerCase()
    .replace(FILE_EXTENSION, '')
    .replace(/^x(?=\d)|^0+(?=\d+$)/, '')
    .replace(/[\s_.-]+/g, ' ');
}

/** Finds the rows of a sample sheet by name: exactly, or else the one row whose name differs only in its spelling. */
export class KeyIndex {
  readonly keys: string[];
  private readonly exact = new Map<string, number>();
  private loose?: Map<string, number>;

  constructor(cells: ArrayLike<Cell>) {
    this.keys = Array.from(cells, cleanText);
    this.keys.forEach((key, row) => key === '' || this.exact.has(key) || this.exact.set(key, row));
  }

  /** The first row of that name; -1 if there is none. */
  find(cell: Cell): number {
    const key = cleanText(cell);
    return this.exact.get(key) ?? (this.loose ??= this.indexLoosely()).get(loosely(key)) ?? -1;
  }

  count(cells: Cell[]): number {
    return cells.filter((cell) => this.find(cell) >= 0).length;
  }

  private indexLoosely(): Map<string, number> {
    const loose = new Map<string, number>();
    for (const [key, row] of this.exact) loose.set(loosely(key), loose.has(loosely(key)) ? -1 : row);
    return loose;
  }
}

/** A table's columns that could name its samples. */
function namingColumns(preview: FilePreview): { field: number; column: Profile }[] {
  return tellingFields(preview)
    .map((field) => ({ field, column: profileOf(preview, field) }))
    .filter(({ column }) => column.kind === 'text' || column.isWhole);
}

function sheetKeys(sheet: LoadedPreview): { field: number; column: Profile; index: KeyIndex }[] {
  return namingColumns(sheet)
    .filter(({ column }) => 2 * column.counts.size > column.filled)
    .map((each) => ({ ...each, index: new KeyIndex(sheet.storage.columns[each.field]) }));
}

/** Whether a column's values say which sample a row is, so that the order of the rows must not be trusted instead. */
export function namesSamples(preview: FilePreview): boolean {
  return namingColumns(preview).some(
    ({ column: { kind, name, isNearlyDistinct } }) =>
      isNearlyDistinct && (kind === 'text' || idHeader(name) === 'sure'),
  );
}

/** The best key that the two share: names before numbers, and numbers under a name before row numbers. */
export function findKey(table: FilePreview, sheet: LoadedPreview): Key | null {
  let [best, most]: [Key | null, number] = [null, 0];
  const columns = namingColumns(table);
  for (const { field: sheetField, column: theirs, index } of sheetKeys(sheet)) {
    for (const { field, column } of columns) {
      const isNamedAlike = table.header !== null && new NameIndex([theirs.name]).find(column.name) === 0;
      const isIdentifier = ({ name }: Profile, at: number): boolean => at === 0 || idHeader(name) !== null;
      const areIdentifiers = column.isNearlyDistinct && isIdentifier(column, field) && isIdentifier(theirs, sheetField);
      if (column.kind !== 'text' && !isNamedAlike && !areIdentifiers) continue;
      const share = index.count([...column.counts.keys()]) / Math.min(column.counts.size, index.keys.length);
      if (!(share >= (column.kind === 'text' ? 0.1 : 0.5))) continue;
      const isUnique = theirs.counts.size === theirs.filled;
      const merit =
        share *
          (column.kind === 'text' ? 4 : table.header?.[field] && idHeader(column.name) ? 2 : 1) *
          (isUnique ? 1 : 0.9) +
        Number(isNamedAlike) / 100;
      if (merit > most) [best, most] = [{ field, sheetField }, merit];
    }
  }
  return best;
}

/** Whether the sheet's samples head the table's columns. */
export function namesColumns({ grid, header }: FilePreview, sheet: LoadedPreview): boolean {
  const names = (header ?? grid?.sampled[0].cells ?? []).slice(1);
  // A row of counts could pass for numbered samples, but its values would repeat.
  if (!grid || names.length < 2 || (!header && new Set(names).size < names.length)) return false;
  const least = Math.max(2, Math.min(names.length, sheet.storage.lines.length) * (header ? 0.5 : 0.9));
  return sheetKeys(sheet).some(({ index }) => index.count(names) >= least);
}
