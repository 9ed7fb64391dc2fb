import type { Cell } from '../values/cells';

/** A table in memory, column by column. */
export interface MemoryTable {
  inMemory: true;
  columns: ArrayLike<Cell>[];
  /** Each row's line; in a transposed table, its field. */
  lines: number[];
  /** By row, the cells of each line that has too many or too few. Such a row keeps its place, and is dropped. */
  ragged?: Map<number, Cell[]>;
  /** How many empty columns lie left of the table. */
  firstField?: number;
  /** In a transposed table, each column's line. */
  columnLines?: number[];
  /** By field and then by row, each cell's own line in an indented document; 0 for none. */
  cellLines?: ArrayLike<number>[];
}

/** Rows that stay in the file. Each streamed format adds what its reader needs to find them. */
export interface FileStorage {
  inMemory: false;
}

/** Where a file's rows are. It is plain data. */
export type RowStorage = MemoryTable | FileStorage;
