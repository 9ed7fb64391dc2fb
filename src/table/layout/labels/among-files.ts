import type { ReadingOptions } from '../../../contract/reading-options';
import type { FilePreview } from '../../formats/preview';
import { isNumber } from '../../values/numbers';
import { areAlike } from '../clues';
import { openLabels } from '../open-file';
import { areSampleFiles, readSampleFiles } from '../sample-files';
import { asLabels, holdsLabelsOf, isLabelList } from './find';
import type { Labels } from './join';

/** Of files that were selected together, the one that holds the others' classes. It is unlike the rest. */
export async function labelsAmong(
  tables: FilePreview[],
  options: ReadingOptions,
): Promise<{ source: number; labels: Labels } | null> {
  if (tables.length < 2 || options.classPerFile) return null;
  const [first, second] = tables;
  if (
    tables.length === 2 &&
    areAlike(first, second) &&
    tables.every((table) => !isLabelList(table) && table.sample.some((row) => row.some(isNumber))) &&
    !first.header === !second.header
  )
    return null;
  const odd =
    tables.length === 2
      ? tables.toReversed()
      : tables.filter(
          (table, at) => !areAlike(table, tables[(at + 1) % tables.length]) && !areAlike(table, tables.at(at - 1)!),
        );
  for (const { input, source } of odd.slice(0, 2)) {
    const preview = await openLabels(input, source, options);
    const others = tables.filter((table) => table.source !== source);
    const data = areSampleFiles(others, true) ? await readSampleFiles(others, options, true) : others;
    if (await holdsLabelsOf(preview, data, options)) return { source, labels: await asLabels(preview, input.name) };
  }
  return null;
}
