import { Refusal } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { ReadingOptions } from '../../contract/reading-options';
import { checkCells } from '../formats/limits';
import type { FilePreview } from '../formats/preview';
import type { Cell } from '../values/cells';
import { NameIndex, positionOf, uniqueNames } from '../values/names';
import { parseNumber } from '../values/numbers';
import { CLASS_COLUMN, mayHoldClass } from './clues';
import { curveOf, haveOneAxis, isCurve, pointNames, pointNamesAmong, type Curve } from './curves';
import { baseName, distinctNames } from './file-classes';
import { classFolders } from './folders';
import { withNotices } from './loaded';
import { classesInNames, classesInNamesNotice } from './row-name-classes';

const NAME_COLUMN = 'file';
/** With fewer files in one folder and no sign of their classes, each file is a class. */
const MANY_FILES = 10;
/** An axis, and a few series such as a signal and its error. */
const MOST_COLUMNS = 6;

/** Whether the first column is the same in both, and is no row number. */
function shareAxis(first: FilePreview, second: FilePreview): boolean {
  const [axis, other] = [first, second].map(({ sample }) =>
    sample.slice(0, 3).map(([position]) => parseNumber(position)),
  );
  return axis.every((position, at) => position === other[at]) && !(axis[0] <= 1 && axis[1] === axis[0] + 1);
}

/** Whether each file is one sample, as spectrometers write them. */
export function areSampleFiles(previews: FilePreview[], hasLabels: boolean): boolean {
  const [{ names, estimatedRows }] = previews;
  if (previews.length < 3 || names.length > MOST_COLUMNS || previews.some((each) => each.names.length !== names.length))
    return false;
  const isSample = (preview: FilePreview, file: number): boolean =>
    names.length === 1
      ? preview.estimatedRows === estimatedRows && estimatedRows > 1
      : isCurve(preview) &&
        (names.length === 2 || (shareAxis(preview, previews.at(file - 1)!) && !mayHoldClass(preview)));
  if (2 * previews.filter(isSample).length <= previews.length) return false;
  const inputs = previews.map(({ input }) => input);
  const folders = classFolders(inputs);
  if (folders) return new Set(folders).size < folders.length;
  return (
    hasLabels || (names.length > 1 && previews.length >= MANY_FILES) || classesInNames(distinctNames(inputs)) !== null
  );
}

/** A curve as a table of one row, between its name and any further cells. */
function asRow({ table, series }: Curve, names: string[], name: string, further: Cell[] = []): FilePreview {
  const { input, format, stamp, source, storage } = table;
  const row = [name, ...series.flat(), ...further];
  return {
    ...{ input, format, stamp, source, names, header: names },
    ...{ sample: [row], adjacent: 1, coverage: 'all', estimatedRows: 1 },
    storage: {
      inMemory: true,
      columns: row.map((cell) => [cell]),
      lines: [Math.min(2, table.names.length)],
      columnLines: [storage.lines[0], ...series.flatMap(() => storage.lines)],
    },
    layout: ['one file per sample'],
    details: { reshaped: true },
    decimal: 'point',
    rowNames: NAME_COLUMN,
  };
}

/** A file as one row, if it is a sample on the axis of a model with these `columns`; otherwise null. */
export async function asSampleOf(
  preview: FilePreview,
  columns: string[],
  options: ReadingOptions,
): Promise<FilePreview | null> {
  const index = new NameIndex(preview.names);
  if (preview.names.length > MOST_COLUMNS || index.find(columns[0]) >= 0 || positionOf(columns[0]) >= 0) return null;
  if (preview.names.length > 1 && !isCurve(preview)) return null;
  const curve = await curveOf(preview, options);
  const names = pointNamesAmong(curve, columns);
  if (!names.includes(columns[0])) return null;
  return asRow(curve, uniqueNames([NAME_COLUMN, ...names], names.length + 1), baseName(preview.input.name));
}

function differentAxes(usual: Curve, odd: Curve[]): Refusal {
  const describe = ({ table, axis }: Curve): string =>
    `${table.input.name} has ${counted(axis.length, 'point')} from ${axis[0]} to ${axis.at(-1)}`;
  const at = odd[0].axis.findIndex((position, index) => position !== usual.axis[index]);
  const first = at > 0 && at < usual.axis.length ? `, with ${odd[0].axis[at]} in place of ${usual.axis[at]}` : '';
  return new Refusal(
    `Each file was read as one sample, but not all are on the same axis: ${listed(odd.map(({ table }) => table.input.name))} ` +
      `${odd.length > 1 ? 'differ' : 'differs'}. ${describe(usual)}, and ${describe(odd[0])}${first}. Leave such files out, or resample them to one axis.`,
    {
      place: { file: odd[0].table.source },
      remedies: [{ title: 'Each line is a sample', options: { transpose: false } }],
    },
  );
}

/** Makes each file a table of one row, with a feature for each point of the axis. Labels that are joined later give the classes. */
export async function readSampleFiles(
  previews: FilePreview[],
  options: ReadingOptions,
  hasLabels: boolean,
): Promise<FilePreview[]> {
  checkCells(
    { ...previews[0].input, name: 'The table of these files' },
    previews.reduce((sum, { estimatedRows }) => sum + estimatedRows, 0),
  );
  const curves: Curve[] = [];
  for (const preview of previews) curves.push(await curveOf(preview, options));
  const oddOnes = (usual: Curve): Curve[] => curves.filter((curve) => !haveOneAxis(usual, curve));
  let usual = curves[0];
  if (2 * oddOnes(usual).length > curves.length) usual = oddOnes(usual)[0];
  if (oddOnes(usual).length > 0) throw differentAxes(usual, oddOnes(usual));

  const inputs = previews.map(({ input }) => input);
  const samples = distinctNames(inputs);
  const folders = classFolders(inputs);
  const classes = hasLabels ? null : (folders ?? classesInNames(samples));
  const header = [NAME_COLUMN, ...pointNames(usual), ...(classes ? [CLASS_COLUMN] : [])];
  const names = uniqueNames(header, header.length);
  const tables = curves.map((curve, file): FilePreview => ({
    ...asRow(curve, names, samples[file], classes ? [classes[file]] : []),
    ...(classes && folders && { layout: ['one file per sample', 'one folder per class'] }),
    classColumns: classes ? names.slice(-1) : [],
  }));
  return classes && !folders
    ? tables.with(0, withNotices(tables[0], classesInNamesNotice("the files' names", samples[0], classes[0])))
    : tables;
}
