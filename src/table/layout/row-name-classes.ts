import type { Notice } from '../../contract/notice';
import type { FilePreview } from '../formats/preview';
import { type Cell, cleanText } from '../values/cells';
import { profileOf, tellingFields } from './clues';
import { load, withClasses, withNotices } from './loaded';

const LAST_NUMBER = /(?:[\s_.#-]+(?:rep(?:licate)?|r|s|no)|(?<!\d))[\s_.#-]*\d+[a-z]?$/i;
const LONGEST_NAME = 100;

const withoutNumber = (name: string): string => name.replace(LAST_NUMBER, '').replace(/[\s_.#-]+$/, '');

/** From the coarsest: ctl_2_1, ko3_1, ctl_mouse, 12_ctl. */
const STEMS: ((name: string) => string)[] = [
  (name) => withoutNumber(withoutNumber(name)),
  withoutNumber,
  (name) => /^[^\s_.-]+(?=[\s_.-])/.exec(name)?.[0] ?? name,
  (name) => /[\s_.-]([^\s_.-]+)$/.exec(name)?.[1] ?? name,
];

/** The classes in distinct names such as ctl_1, ctl_2, ko_1 and ko_2; null if they show none. */
export function classesInNames(cells: ArrayLike<Cell>): string[] | null {
  const names = Array.from(cells, cleanText);
  if (new Set(names).size < 0.85 * names.length || names.some(({ length }) => length > LONGEST_NAME)) return null;
  for (const stemOf of STEMS) {
    const stems = names.map(stemOf);
    const counts = new Map<string, number>();
    for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const singles = [...counts.values()].filter((count) => count === 1).length;
    const areWords = [...counts.keys()].every((stem) => /\p{L}/u.test(stem));
    const areFew = counts.size <= Math.min(names.length / 2, Math.max(10, 1.5 * Math.sqrt(names.length)));
    if (areWords && areFew && counts.size - singles >= 2 && singles <= counts.size / 3) return stems;
  }
  return null;
}

export function classesInNamesNotice(source: string, name: string, stem: string): Notice {
  const message = `No column holds a class, so the classes were taken from ${source}: "${name}" is of the class "${stem}".`;
  return { level: 'info', assumed: true, message };
}

/** The column that names the rows, if the names show classes. */
export function fieldWithClassesInNames(preview: FilePreview): number | undefined {
  return tellingFields(preview).find((field) => {
    const { kind, cells } = profileOf(preview, field);
    return kind === 'text' && classesInNames(cells) !== null;
  });
}

/** Whether the samples are in columns under such names, as in a matrix of genes. */
export function hasClassesInHeader(preview: FilePreview): boolean {
  if (!preview.grid || !preview.header || classesInNames(preview.header.slice(1)) === null) return false;
  const { kind, isNearlyDistinct } = profileOf(preview, 0);
  return kind === 'text' && isNearlyDistinct && preview.estimatedRows >= preview.names.length;
}

/** The table with a class column made from the names in `field`. */
export async function withClassesFromNames(
  preview: FilePreview,
  field: number,
  sampleScale: number,
): Promise<FilePreview> {
  const table = await load(preview);
  const names = table.storage.columns[field];
  const classes = classesInNames(names);
  if (!classes) return preview;
  return withNotices(
    { ...withClasses(table, classes, sampleScale), rowNames: table.names[field] },
    classesInNamesNotice("the samples' names", cleanText(names[0]), classes[0]),
  );
}
