import { Refusal } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { ReadingOptions } from '../../contract/reading-options';
import { checkCells } from '../formats/limits';
import type { FilePreview } from '../formats/preview';
import { guessMarks } from '../infer/decimal';
import { type Cell, cleanText } from '../values/cells';
import { uniqueNames } from '../values/names';
import { isNumber, parseNumber } from '../values/numbers';
import { CLASS_COLUMN, profileOf } from './clues';
import { distinctNames } from './file-classes';
import { classFolders } from './folders';
import { load, type LoadedPreview, withNotices } from './loaded';
import { classesInNames, classesInNamesNotice } from './row-name-classes';

const NAME_COLUMN = 'file';
/** With fewer files in one folder and no sign of their classes, each file is a class. */
const MANY_FILES = 10;
/** Instruments round their axes. Points agree to within this share of a step. */
const AXIS_TOLERANCE = 0.05;

/** Whether a table is one curve: values along an axis that only rises or only falls, or that names them. */
function isCurve({ names, sample }: FilePreview): boolean {
  if (
    names.length !== 2 ||
    sample.length < 2 ||
    2 * sample.filter(([, value]) => isNumber(value)).length <= sample.length
  )
    return false;
  const axis = sample.map(([position]) => parseNumber(position)).filter((position) => !Number.isNaN(position));
  if (axis.length === 0) return new Set(sample.map(([name]) => name)).size === sample.length;
  return (
    axis.length > 1 && axis.every((position, at) => at === 0 || (position - axis[at - 1]) * (axis[1] - axis[0]) > 0)
  );
}

/** Whether each file is one sample, as spectrometers write them. */
export function areSampleFiles(previews: FilePreview[], hasLabels: boolean): boolean {
  if (previews.length < 3 || !previews.every(({ names }) => names.length === 2)) return false;
  if (2 * previews.filter(isCurve).length <= previews.length) return false;
  const inputs = previews.map(({ input }) => input);
  const folders = classFolders(inputs);
  if (folders) return new Set(folders).size < folders.length;
  return hasLabels || previews.length >= MANY_FILES || classesInNames(distinctNames(inputs)) !== null;
}

interface Curve {
  table: LoadedPreview;
  /** Numbers, or the names of the variables. */
  axis: (number | string)[];
  values: Cell[];
  lines: number[];
}

async function curveOf(preview: FilePreview, options: ReadingOptions): Promise<Curve> {
  const table = await load(preview);
  const { columns, lines } = table.storage;
  const { decimal } = guessMarks(
    table.input.name,
    [profileOf(table, 0), profileOf(table, 1)],
    table.decimal ?? options.decimal,
    '.',
  );
  const numberOr = (cell: Cell): number | string => {
    const value = parseNumber(cell, decimal);
    return Number.isNaN(value) ? cleanText(cell) : value;
  };
  const [axis, values] = columns.map((cells) => Array.from(cells, numberOr));
  return { table, axis, values, lines };
}

function haveOneAxis({ axis }: Curve, other: Curve): boolean {
  const step = (at: number): number => Math.abs(Number(axis[at]) - Number(axis[at === 0 ? 1 : at - 1]));
  const agrees = (position: number | string, at: number): boolean =>
    position === other.axis[at] || Math.abs(Number(position) - Number(other.axis[at])) <= AXIS_TOLERANCE * step(at);
  return axis.length === other.axis.length && axis.every(agrees);
}

function differentAxes(usual: Curve, odd: Curve[]): Refusal {
  const describe = ({ table, axis }: Curve): string =>
    `${table.input.name} has ${counted(axis.length, 'point')} from ${axis[0]} to ${axis.at(-1)}`;
  const at = odd[0].axis.findIndex((position, index) => position !== usual.axis[index]);
  const first = at > 0 && at < usual.axis.length ? `, with ${odd[0].axis[at]} in place of ${usual.axis[at]}` : '';
  return new Refusal(
    `Each file was read as one sample, but not all are on the same axis: ${listed(odd.map(({ table }) => table.input.name))} ` +
      `${odd.length > 1 ? 'differ' : 'differs'}. ${describe(usual)}, and ${describe(odd[0])}${first}. Leave such files out, or resample them to one axis.`,
    { place: { file: odd[0].table.source } },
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
  const header = [NAME_COLUMN, ...usual.axis.map(String), ...(classes ? [CLASS_COLUMN] : [])];
  const names = uniqueNames(header, header.length);
  const tables = curves.map(({ table: { input, format, stamp, source }, values, lines }, file): FilePreview => {
    const row = [samples[file], ...values, ...(classes ? [classes[file]] : [])];
    return {
      ...{ input, format, stamp, source, names, header },
      ...{ sample: [row], adjacent: 1, coverage: 'all', estimatedRows: 1 },
      storage: { inMemory: true, columns: row.map((cell) => [cell]), lines: [2], columnLines: [lines[0], ...lines] },
      layout: ['one file per sample', ...(classes && folders ? ['one folder per class'] : [])],
      details: { reshaped: true },
      decimal: 'point',
      rowNames: NAME_COLUMN,
      classColumns: classes ? names.slice(-1) : [],
    };
  });
  return classes && !folders
    ? tables.with(0, withNotices(tables[0], classesInNamesNotice("the files' names", samples[0], classes[0])))
    : tables;
}
