import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/reading-options';
import { counted, grouped } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import { previewFile } from '../formats/detect';
import type { FilePreview } from '../formats/preview';
import { stampOf } from '../io/bytes';
import { hasModelColumnsInRows, haveVariablesInRows } from './orientation';
import { stack, type StackedTable } from './stack';
import { transposePreview } from './transpose';

/** Refuses a file that has no table to speak of. */
function checkShape({ input, names, shapeError, estimatedRows, sample }: FilePreview): void {
  if (names.length > LIMITS.columns) {
    throw new Refusal(
      `${input.name} has ${grouped(names.length)} columns, and the limit is ${grouped(LIMITS.columns)}.`,
    );
  }
  if (estimatedRows === 0) throw new Refusal(`${input.name} has a header but no rows of data.`);
  if (shapeError) throw shapeError;
  if (sample.length === 0)
    throw new Refusal(`No row of ${input.name} has the table's ${counted(names.length, 'field')}.`);
}

/** Makes one table of the files, with a sample of its rows. `sampleScale` multiplies the sample's usual size. */
export async function layOut(inputs: Input[], options: ReadingOptions, sampleScale: number): Promise<StackedTable> {
  if (inputs.length === 0) throw new Refusal('There is no file to analyze.');
  const stamps = inputs.map(stampOf);
  const previews: FilePreview[] = [];
  for (const [file, input] of inputs.entries())
    previews.push(await previewFile(input, stamps[file], options, sampleScale, file));
  if (options.transpose ?? haveVariablesInRows(previews)) {
    for (const [file, preview] of previews.entries())
      previews[file] = await transposePreview(preview, options.header, sampleScale);
  }
  previews.forEach(checkShape);
  return stack(previews, options.ignore);
}

/** The table of a test file or of rows to classify, turned so that the model's `columns` are its columns. */
export async function layOutForModel(
  input: Input,
  options: ReadingOptions,
  columns: string[],
  _model: { label: string | null; labels?: Input } = { label: null },
): Promise<StackedTable> {
  let preview = await previewFile(input, stampOf(input), options, 1);
  if (preview.grid && (options.transpose ?? hasModelColumnsInRows(preview, columns)))
    preview = await transposePreview(preview, options.header, 1);
  checkShape(preview);
  return stack([preview]);
}
