import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { counted, grouped } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import type { FilePreview } from '../formats/preview';
import { withBlockLabels } from './block-labels';
import { CLASS_COLUMN, fieldNamed } from './clues';
import { withFolders } from './folders';
import { withImpliedClasses } from './implied-classes';
import { labelsAmong } from './labels/among-files';
import { asLabels } from './labels/find';
import { joinLabels, type Labels } from './labels/join';
import { withZeros } from './loaded';
import { openFile, openLabels } from './open-file';
import { hasModelColumnsInRows, haveVariablesInRows } from './orientation';
import { fieldWithClassesInNames, withClassesFromNames } from './row-name-classes';
import { areSampleFiles, asSampleOf, readSampleFiles } from './sample-files';
import type { FileTables } from './sheets';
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

const transposeAll = (tables: FilePreview[], { header }: ReadingOptions, sampleScale: number): Promise<FilePreview[]> =>
  Promise.all(tables.map((table) => transposePreview(table, header, sampleScale)));

/** Makes one table of the files, with a sample of its rows. `sampleScale` multiplies the sample's usual size. */
export async function layOut(inputs: Input[], options: ReadingOptions, sampleScale: number): Promise<StackedTable> {
  const named = inputs.findLastIndex(
    (input) => input.name === options.labels || ('path' in input && input.path === options.labels),
  );
  const count = inputs.length - Number(named >= 0);
  if (count === 0) throw new Refusal('There is no file to analyze.');
  const files: FileTables[] = [];
  for (const [source, input] of inputs.entries())
    if (source !== named)
      files.push(
        await openFile(
          input,
          source,
          named < 0 ? options : { ...options, labels: undefined },
          sampleScale,
          count === 1 && named < 0,
        ),
      );
  let tables = files.flatMap((file) => file.tables);

  let labels: Labels | undefined;
  if (named >= 0) labels = await asLabels(await openLabels(inputs[named], named, options), inputs[named].name);
  else if (count > 1 && !files.some((file) => file.labels)) {
    const found = await labelsAmong(tables, options);
    labels = found?.labels;
    tables = tables.filter(({ source }) => source !== found?.source);
  }

  const isJoined = labels !== undefined || files.some((file) => file.labels);
  if (count > 1 && !options.classPerFile && options.transpose === undefined && areSampleFiles(tables, isJoined))
    tables = await readSampleFiles(tables, options, isJoined);
  else {
    if (options.transpose ?? (!isJoined && haveVariablesInRows(tables)))
      tables = await transposeAll(tables, options, sampleScale);
    if (count > 1 && !options.classPerFile) tables = withFolders(tables);
  }
  if (labels) tables = await joinLabels(tables, labels, options, sampleScale);
  else if (isJoined)
    tables = (
      await Promise.all(
        tables.map((table, at) =>
          files[at].labels ? joinLabels([table], files[at].labels, options, sampleScale) : [table],
        ),
      )
    ).flat();
  tables.forEach(checkShape);
  if (tables.length === 1 && !isJoined) tables = [await withImpliedClasses(tables[0], options, sampleScale)];
  const columns = tables.filter(({ omitsZeros }) => omitsZeros).flatMap(({ names }) => names);
  return stack(
    tables.map((table) => withZeros(table, columns)),
    options.ignore,
  );
}

/** What a model says of the classes in another file. */
export interface ModelClasses {
  label: string | null;
  /** The rows are to be classified, so their columns stay as they are. */
  echo: boolean;
  labels?: Input;
}

/** The table of a test file or of rows to classify, turned so that the model's `columns` are its columns. */
export async function layOutForModel(
  input: Input,
  given: ReadingOptions,
  columns: string[],
  model: ModelClasses,
): Promise<StackedTable> {
  const options = { ...given, label: model.label ?? undefined, labels: undefined, classPerFile: undefined };
  const file = await openFile(input, 0, options, 1, false);
  let [table] = file.tables;
  if (options.transpose === undefined) table = (await asSampleOf(table, columns, options)) ?? table;
  if (table.grid && (options.transpose ?? hasModelColumnsInRows(table, columns)))
    table = await transposePreview(table, options.header, 1);
  const labels = model.labels
    ? await asLabels(await openLabels(model.labels, 1, options), model.labels.name)
    : file.labels;
  if (labels) [table] = await joinLabels([table], labels, options, 1);
  checkShape(table);
  if (!labels && !model.echo) {
    const field =
      model.label === CLASS_COLUMN && fieldNamed(table, CLASS_COLUMN) === undefined
        ? fieldWithClassesInNames(table)
        : undefined;
    if (field !== undefined) table = await withClassesFromNames(table, field, 1);
    else if (model.label !== null) table = await withBlockLabels(table, options, 1);
  }
  return stack([withZeros(table, columns)]);
}
