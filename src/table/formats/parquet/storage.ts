import type { FileStorage } from '../../read/storage';
import type { Cell } from '../../values/cells';

/** A column of the file, which fills one field of the table or, as a list, several. */
export interface ParquetColumn {
  /** Its place among the chunks of each row group. */
  chunk: number;
  listLength?: number;
  /** It holds times of day or durations, in this many parts of a second. */
  perSecond?: number;
}

export interface ParquetStorage extends FileStorage {
  columns: ParquetColumn[];
  /** The values of the fields after those, which the file's folders give. */
  constants: Cell[];
  groupRows: number[];
}
