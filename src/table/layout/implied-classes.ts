import type { ReadingOptions } from '../../contract/reading-options';
import type { FilePreview } from '../formats/preview';
import { withBlockLabels } from './block-labels';
import { CLASS_COLUMN, fieldNamed, mayHoldClass } from './clues';
import { fieldWithClassesInNames, hasClassesInHeader, withClassesFromNames } from './row-name-classes';
import { transposePreview } from './transpose';

/** Finds classes that have no column of their own, or whose column is mostly blank. */
export async function withImpliedClasses(
  upright: FilePreview,
  options: ReadingOptions,
  sampleScale: number,
): Promise<FilePreview> {
  let table = await withBlockLabels(upright, options, sampleScale);
  const named = options.label === undefined ? undefined : fieldNamed(table, options.label);
  if (options.classPerFile || table.classColumns || (options.label === undefined && mayHoldClass(table))) return table;
  if (named !== undefined || (options.label ?? CLASS_COLUMN) !== CLASS_COLUMN) return table;
  if (options.transpose === undefined && fieldWithClassesInNames(table) === undefined && hasClassesInHeader(table))
    table = await transposePreview(table, options.header, sampleScale);
  const field = fieldWithClassesInNames(table);
  return field === undefined ? upright : withClassesFromNames(table, field, sampleScale);
}
