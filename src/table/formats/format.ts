import type { Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import type { Stamp } from '../io/bytes';
import type { SegmentReader } from '../read/reader';
import type { MemoryTable, RowStorage } from '../read/storage';
import type { Text } from '../text/sample';
import type { TablePreview } from './preview';

/** A file of text, with its first bytes as UTF-8. */
export interface TextFile extends Text {
  head: Buffer;
}

/** A file, with its first bytes as one character each. */
export interface BinaryFile {
  input: Input;
  stamp: Stamp;
  signature: string;
}

/** One of the tables of a file that can hold several: a sheet of a workbook, or a variable. */
export interface Sheet {
  name: string;
  hidden?: boolean;
  empty: boolean;
  preview(): TablePreview<MemoryTable>;
}

interface Descriptor<File, Storage extends RowStorage, Several = never> {
  /** What the file's own numbering counts, as messages call it. */
  rowName: string;
  /** A row's number is a line of text. */
  hasLines: boolean;
  detect(file: File): boolean;
  /** `sampleScale` multiplies the usual size of the sample. Any format may put a file's table in memory. */
  preview(
    file: File,
    options: ReadingOptions,
    sampleScale: number,
  ): Promise<TablePreview<Storage | MemoryTable> | Several>;
  reader: SegmentReader<Storage>;
}

/** Text formats get gzip and encodings for free. */
export interface TextFormat<Storage extends RowStorage = RowStorage> extends Descriptor<TextFile, Storage> {
  content: 'text';
}

export interface BinaryFormat<Storage extends RowStorage = RowStorage> extends Descriptor<
  BinaryFile,
  Storage,
  Sheet[]
> {
  content: 'binary';
}

export type FileFormat = TextFormat | BinaryFormat;
