import type { Notice } from '../../contract/notice';
import { cleanText, isNoLabel } from '../values/cells';
import type { Profile } from './profile';

/** Whether most rows share their identifier with others of their class, in more groups than there are classes. */
function marksReplicates(identifier: Profile, label: Profile): boolean {
  const classesOf = new Map<string, string[]>();
  identifier.cells.forEach((cell, row) => {
    const name = cleanText(cell);
    if (isNoLabel(name)) return;
    if (!classesOf.has(name)) classesOf.set(name, []);
    classesOf.get(name)?.push(cleanText(label.cells[row]));
  });
  const groups = [...classesOf.values()].filter((classes) => classes.length > 1 && new Set(classes).size === 1);
  return groups.length > label.counts.size && groups.flat().length > identifier.cells.length / 2;
}

/** Replicates that are held out one at a time are recognized by their twins, which flatters the accuracy. */
export function replicateNotices(identifiers: Profile[], label: Profile): Notice[] {
  const name = identifiers.find((identifier) => marksReplicates(identifier, label))?.name;
  if (name === undefined) return [];
  return [
    {
      level: 'warning',
      message:
        `Rows of one class share their "${name}", as repeated measurements of one sample do. If that is what they are, ` +
        'validation by row flatters the model: hold them out together.',
      place: { column: name },
      remedies: [{ title: `Validate by "${name}"`, options: { group: name } }],
    },
  ];
}
