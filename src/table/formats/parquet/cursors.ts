import type { Cell } from '../../values/cells';
import type { PageReader, Page } from './pages';

/** Gives a column's rows a few at a time, as one array of cells for each of the table's columns that it fills. */
export interface RowCursor {
  take(rows: number): ArrayLike<Cell>[];
}

/** A cell for each entry of a page, with null for those that have no value. */
function cellsOf({ values, definitions }: Page, mostDefinition: number): ArrayLike<Cell> {
  let next = 0;
  return definitions ? Array.from(definitions, (level) => (level === mostDefinition ? values[next++] : null)) : values;
}

function slice(cells: ArrayLike<Cell>, start: number, end: number): ArrayLike<Cell> {
  return cells instanceof Float64Array ? cells.subarray(start, end) : (cells as Cell[]).slice(start, end);
}

export function joinCells(parts: ArrayLike<Cell>[]): ArrayLike<Cell> {
  if (parts.length === 1) return parts[0];
  if (!parts.every((part) => part instanceof Float64Array)) return parts.flatMap((part) => Array.from(part));
  const whole = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** A column with one value to a row, from row `first` of its group on. */
export function flatCursor(pages: PageReader, first: number): RowCursor {
  let cells: ArrayLike<Cell> = [];
  let [at, entries] = [first, 0];
  return {
    take(rows) {
      const parts: ArrayLike<Cell>[] = [];
      for (let left = rows; left > 0;) {
        while (at >= entries) {
          at -= entries;
          const page = pages.next(at);
          [cells, entries] = [cellsOf(page, pages.mostDefinition), page.entries];
        }
        const count = Math.min(left, entries - at);
        parts.push(slice(cells, at, (at += count)));
        left -= count;
      }
      return [joinCells(parts)];
    },
  };
}

/** The lists of a column, one to a row. A missing or empty list is [null]. */
export function* listsIn(pages: PageReader): Generator<ArrayLike<Cell>, undefined> {
  // A list may go on in the next page.
  let parts: ArrayLike<Cell>[] = [];
  while (!pages.ended) {
    const page = pages.next();
    const [cells, starts] = [cellsOf(page, pages.mostDefinition), Buffer.from(page.repetitions!.buffer)];
    let from = 0;
    for (let start = starts.indexOf(0); start >= 0; start = starts.indexOf(0, start + 1)) {
      if (start > from) parts.push(slice(cells, from, start));
      if (parts.length > 0) yield joinCells(parts);
      [parts, from] = [[], start];
    }
    parts.push(slice(cells, from, page.entries));
  }
  if (parts.length > 0) yield joinCells(parts);
}

export const isMissingList = (list: ArrayLike<Cell>): boolean => list.length === 1 && list[0] === null;

/** A column of lists as `width` columns. A list of another length makes its row a bad one. */
export function listCursor(pages: PageReader, width: number): RowCursor {
  const lists = listsIn(pages);
  return {
    take(rows) {
      const numbers = new Float64Array(rows * width);
      const columns: (Float64Array | Cell[])[] = Array.from({ length: width }, (_, field) =>
        numbers.subarray(field * rows, (field + 1) * rows),
      );
      const others: [number, ArrayLike<Cell>][] = [];
      for (let row = 0; row < rows; row++) {
        const list = lists.next().value!;
        if (list.length !== width || !(list instanceof Float64Array)) others.push([row, list]);
        else for (let field = 0; field < width; field++) numbers[field * rows + row] = list[field];
      }
      if (others.length === 0) return columns;
      return columns.map((column, field) => {
        const cells = Array.from<Cell>(column);
        for (const [row, list] of others)
          cells[row] =
            list.length === width
              ? list[field]
              : isMissingList(list) || field > 0
                ? null
                : `a list of ${list.length} values`;
        return cells;
      });
    },
  };
}
