import { PLAIN_NUMBER } from './numbers';

function byCodePoint(first: string, second: string): number {
  return Buffer.compare(Buffer.from(first), Buffer.from(second));
}

/** Letters without case or accents, alternating with runs of digits. The same on every machine, unlike a collator. */
function naturalKey(name: string): string[] {
  return name
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .split(/(\d+)/);
}

function byNaturalKey(first: string[], second: string[]): number {
  for (let part = 0; part < Math.min(first.length, second.length); part++) {
    if (first[part] === second[part]) continue;
    const order = part % 2 === 1 ? Number(first[part]) - Number(second[part]) : first[part] < second[part] ? -1 : 1;
    if (order) return order;
  }
  return first.length - second.length;
}

/** By value when all are numbers, otherwise naturally ("a2" before "A10"); ties go by code point. */
export function sortClasses(names: Iterable<string>): string[] {
  const list = [...names];
  if (list.every((name) => PLAIN_NUMBER.test(name)))
    return list.sort((a, b) => Number(a) - Number(b) || byCodePoint(a, b));
  return list
    .map((name) => ({ name, key: naturalKey(name) }))
    .sort((a, b) => byNaturalKey(a.key, b.key) || byCodePoint(a.name, b.name))
    .map(({ name }) => name);
}
