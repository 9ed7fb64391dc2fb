import type { RunContext } from '../../runtime/context';
import type { Transform } from '../../transforms/table';
import type { FileReader } from './file-reader';
import { withoutFold, type Folds } from './folds';
import { transformRows, type RowJob, type Rows, type RowSchema } from './rows';
import { selector, type Selection } from './scan';

/** Rows that can be gone through any number of times. */
export interface RowSource {
  /** Whether `load` costs nothing. */
  inMemory: boolean;
  /** Does a job on every block, and hands over its parts in file order. */
  scan<Settings, Part>(
    context: RunContext,
    job: RowJob<Settings, Part>,
    settings: Settings,
    take: (part: Part) => unknown,
  ): Promise<void>;
  /** All rows as one block. */
  load(context: RunContext): Promise<Rows>;
  /** The labelled rows of all other folds. */
  without(folds: Folds, fold: number): RowSource;
  transformed(transforms: Transform[]): RowSource;
}

export interface FileSource extends RowSource {
  withSetAside(setAside: RowSchema['setAside']): RowSource;
}

export function memorySource(rows: Rows): RowSource {
  return {
    inMemory: true,
    async scan(context, job, settings, take) {
      context.advance(0);
      await take(job.start(settings)(rows));
    },
    load: async () => rows,
    without: (folds, fold) => memorySource(withoutFold(rows, folds, fold)),
    transformed: (transforms) => memorySource(transformRows(rows, transforms)),
  };
}

export function fileSource(reader: FileReader, selection: Selection): FileSource {
  return {
    inMemory: false,
    scan: (context, job, settings, take) => reader.scan(context, job, { selection, settings }, take),
    load: async (context) => selector(selection)(await reader.load(context), 0),
    without: (folds, fold) => fileSource(reader, { ...selection, withheld: [...selection.withheld, { folds, fold }] }),
    transformed: (added) =>
      fileSource(reader, { ...selection, transforms: [...(selection.transforms ?? []), ...added] }),
    withSetAside: (setAside) => fileSource(reader, { ...selection, setAside }),
  };
}
