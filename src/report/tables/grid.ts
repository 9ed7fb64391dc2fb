import { grouped } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import type { Cell, Extent, Grid, GridColumn, Table } from '../table';

/** How many rows and columns of a kind are shown. An export has them all. */
export const SHOWN = { rows: 40, columns: 12, blocks: 6 } as const;

/** A table before it is placed in a section. */
export type TableContent = Omit<Table, 'section'>;

/** Some of a longer list, and a sentence that says so. */
export interface Listing<Item> {
  items: readonly Item[];
  omitted: string | null;
}

/** A column, and how to get its cell from the item that a row is about. */
export interface Field<Item> extends GridColumn {
  cell: (item: Item) => Cell;
}

export function field<Item>(title: string, format: GridColumn['format'], cell: (item: Item) => Cell): Field<Item> {
  return { title, format, cell };
}

export function whole<Item>(items: readonly Item[]): Listing<Item> {
  return { items, omitted: null };
}

/** The start of a list, which may itself be the start of `total` items. */
export function leading<Item>(
  items: readonly Item[],
  plural: string,
  extent: Extent,
  { most = SHOWN.rows as number, total = items.length } = {},
): Listing<Item> {
  const kept = extent === 'all' ? items : items.slice(0, most);
  const omitted = `The first ${grouped(kept.length)} of ${grouped(total)} ${plural}.`;
  return { items: kept, omitted: kept.length < total ? omitted : null };
}

export function classIndices(result: Result, extent: Extent, most: number = SHOWN.rows): Listing<number> {
  return leading([...result.classes.keys()], 'classes', extent, { most });
}

export function axisIndices(result: Result, extent: Extent, most: number = SHOWN.columns): Listing<number> {
  return leading([...result.eigenvalues.keys()], 'axes', extent, { most });
}

/** The features with the greatest importance, greatest first, found without sorting them all. */
export function mostImportant({ importance }: Pick<Result, 'importance'>, most: number): number[] {
  const best: number[] = [];
  importance.forEach((value, feature) => {
    if (best.length === most && value <= importance[best[most - 1]]) return;
    best.splice(best.findLastIndex((other) => importance[other] >= value) + 1, 0, feature);
    best.length = Math.min(best.length, most);
  });
  return best;
}

/** Every feature in the file's order, or else the most important. */
export function featureIndices(result: Result, extent: Extent, most: number = SHOWN.rows): Listing<number> {
  const total = result.features.length;
  if (extent === 'all' || total <= most) return whole([...result.features.keys()]);
  const omitted = `The ${most} most important of ${grouped(total)} features.`;
  return { items: mostImportant(result, most), omitted };
}

/** Every inner item under every outer one. */
export function nested<Outer, Inner>(outer: Listing<Outer>, inner: Listing<Inner>): Listing<[Outer, Inner]> {
  const items = outer.items.flatMap((first) => inner.items.map((second): [Outer, Inner] => [first, second]));
  return { items, omitted: omissions([outer, inner]) };
}

export function classField(result: Result, title = 'Class'): Field<number> {
  return field(title, 'text', (index) => result.classes[index].name);
}

export function featureField(result: Result): Field<number> {
  return field('Feature', 'text', (feature) => result.features[feature]);
}

function omissions(listings: Listing<unknown>[]): string | null {
  return listings.flatMap(({ omitted }) => omitted ?? []).join(' ') || null;
}

/** One row per item. `across` is the listing that the fields came from, if they came from one. */
export function gridOf<Item>(down: Listing<Item>, fields: Field<Item>[], across: Listing<unknown> = whole([])): Grid {
  return {
    columns: fields.map(({ title, format }) => ({ title, format })),
    rows: down.items.map((item) => fields.map(({ cell }) => cell(item))),
    omitted: omissions([down, across]),
  };
}

/** A table of named values, one to a row. */
export function factsGrid(format: GridColumn['format'], facts: [string, Cell][], title = 'Value'): Grid {
  const columns: GridColumn[] = [
    { title: 'Item', format: 'text' },
    { title, format },
  ];
  return { columns, rows: facts, omitted: null };
}

/** Joins sentences, skipping those that do not apply. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
