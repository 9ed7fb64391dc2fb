import { PLAIN_NUMBER } from '../../contract/cell-patterns';

function byCodePoint(first: string, second: string): number {
  return Buffer.compare(Buffer.from(first), Buffer.from(second));
}

/** Digits that sort by value and before any text: a NUL, their count as one character, and no leading zeros. */
function sortableDigits(run: string): string {
  const digits = run.replace(/^0+/, '');
  return `\0${String.fromCharCode(digits.length)}${digits}`;
}

/**
 * A string whose plain `<` order is the natural order: "a2" before "A10", without regard to case or accents.
 * It is the same on every machine, unlike a collator.
 */
export function naturalKey(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/\d+/g, sortableDigits);
}

/** By value when all are numbers, otherwise naturally ("a2" before "A10"); ties go by code point. */
export function sortClasses(names: Iterable<string>): string[] {
  const list = [...names];
  if (list.every((name) => PLAIN_NUMBER.test(name)))
    return list.sort((a, b) => Number(a) - Number(b) || byCodePoint(a, b));
  return list
    .map((name) => ({ name, key: naturalKey(name) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key) || byCodePoint(a.name, b.name))
    .map(({ name }) => name);
}
