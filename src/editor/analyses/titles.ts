import { tailOf, type Subject } from './subject';

export function titleOf({ files, saved }: Subject, depth = 1): string {
  const [first, second] = (saved ? [saved] : files.slice(0, 2)).map((uri) => tailOf(uri, depth));
  if (second === undefined) return first;
  return files.length > 2 ? `${first} and ${files.length - 1} more` : `${first}, ${second}`;
}

/** A title for each subject, with as many folders as tell it from the others, or else a number. */
export function titlesOf(subjects: Subject[]): string[] {
  const titles = subjects.map((subject) => {
    let depth = 1;
    const needsFolder = (other: Subject): boolean =>
      titleOf(other, depth) === titleOf(subject, depth) && titleOf(other, Infinity) !== titleOf(subject, Infinity);
    while (subjects.some(needsFolder)) depth++;
    return titleOf(subject, depth);
  });
  return titles.map((title, at) => {
    const earlier = titles.slice(0, at).filter((other) => other === title).length;
    return earlier > 0 ? `${title} (${earlier + 1})` : title;
  });
}
