import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { previewFile } from '../formats/detect';
import type { FilePreview } from '../formats/preview';
import { stampOf } from '../io/bytes';
import { isBlank } from '../values/cells';
import { isLabelList } from './labels/find';
import { chooseSheets, type FileTables } from './sheets';

/** A file's tables. `source` is its place among the request's files. */
export async function openFile(
  input: Input,
  source: number,
  options: ReadingOptions,
  sampleScale: number,
  alone: boolean,
): Promise<FileTables> {
  const stamp = stampOf(input);
  const found = await previewFile(input, stamp, options, sampleScale);
  if (Array.isArray(found)) return chooseSheets({ input, stamp, source }, found, options, alone);
  if (options.labels !== undefined)
    throw new Refusal(`The labels "${options.labels}" are not among the files, and ${input.name} has no sheets.`);
  return { tables: [{ ...found, stamp, source }] };
}

/** A file of labels. What the options say of the data's layout is not said of it. */
export async function openLabels(
  input: Input,
  source: number,
  { encoding, label }: ReadingOptions,
): Promise<FilePreview> {
  const open = async (options: ReadingOptions): Promise<FilePreview> =>
    (await openFile(input, source, options, 1, false)).tables[0];
  const preview = await open({ encoding, label });
  // pandas leaves the corner above its row numbers blank.
  if (!preview.header && preview.names.length > 1 && isBlank(preview.sample[0]?.[0]))
    return open({ encoding, header: true });
  if (preview.details?.dialect?.delimiter !== ' ' || preview.names.length === 1) return preview;
  // Labels such as "Iris setosa" are not two columns.
  const whole = await open({ encoding, delimiter: 'tab' });
  return whole.names.length === 1 && whole.estimatedRows > 1 && isLabelList(whole) ? whole : preview;
}
