import { Refusal } from '../../contract/notice';
import { listed } from '../../contract/phrases';
import { cleanText } from './cells';

/** A name for each column: as typed, "column 3" where blank, "x (2)" where repeated. */
export function uniqueNames(header: readonly string[] | null, width: number): string[] {
  const typed = new Set(header);
  const uses = new Map<string, number>();
  return Array.from({ length: width }, (_, field) => {
    const given = header?.[field] ?? '';
    const base = given || `column ${field + 1}`;
    let use = (uses.get(base) ?? (given === '' && typed.has(base) ? 1 : 0)) + 1;
    while (use > 1 && typed.has(`${base} (${use})`)) use++;
    uses.set(base, use);
    return use === 1 ? base : `${base} (${use})`;
  });
}

/** The field that a name such as "column 3" stands for; NaN for any other name. */
export function positionOf(name: string | null): number {
  return Number(/^column (\d+)$/.exec(name ?? '')?.[1]) - 1;
}

function loosely(name: string): string {
  return cleanText(name)
    .toLowerCase()
    .replace(/[\s_.]+/g, ' ');
}

/** Finds columns by name: exactly, or else the one column that differs only in case and word breaks. */
export class NameIndex {
  private exact?: Map<string, number>;
  private loose?: Map<string, number>;

  constructor(readonly names: readonly string[]) {}

  /** -1 if there is none. */
  find(name: string): number {
    this.exact ??= new Map(this.names.map((each, field) => [each, field]));
    const field = this.exact.get(name);
    if (field !== undefined) return field;
    if (!this.loose) {
      const loose = (this.loose = new Map());
      this.names.map(loosely).forEach((key, index) => loose.set(key, loose.has(key) ? -1 : index));
    }
    return this.loose.get(loosely(name)) ?? -1;
  }

  /** A column as the user gives it: by name, or else by its number from 1. */
  resolve(reference: string): number {
    const field = this.find(reference);
    if (field >= 0) return field;
    if (/^[1-9]\d*$/.test(reference) && Number(reference) <= this.names.length) return Number(reference) - 1;
    throw new Refusal(`There is no column "${reference}". The columns are ${listed(this.names)}.`, {
      place: { column: reference },
    });
  }
}

/** A row's name without what may number its replicates: "S07" for "S07_2", "S07b" and "S07 (2).csv". */
export function stemOf(name: string): string {
  const match = /^(.*\d)[a-z]{1,3}\d?$|^(.*[^\s_./#-])[\s_./#-]+[^\s_./#-]+$/i.exec(name.replace(/\.[a-z]{3,4}$/i, ''));
  return match?.[1] ?? match?.[2] ?? name;
}
