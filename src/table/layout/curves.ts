import type { ReadingOptions } from '../../contract/reading-options';
import type { FilePreview } from '../formats/preview';
import { guessMarks } from '../infer/decimal';
import { cleanText, type Cell } from '../values/cells';
import { isNumber, parseNumber } from '../values/numbers';
import { profileOf } from './clues';
import { loadIntact, type LoadedPreview } from './loaded';

/** Instruments round their axes. Points agree to within this share of a step. */
const AXIS_TOLERANCE = 0.05;

/** One sample's file: values along an axis in its first column, or a bare column of them. */
export interface Curve {
  table: LoadedPreview;
  /** Numbers, or the names of the variables. */
  axis: (number | string)[];
  /** One series for each further column. */
  series: Cell[][];
}

/** Whether a table's first column only rises or only falls, or names its rows, and the second holds numbers. */
export function isCurve({ names, sample }: FilePreview): boolean {
  if (
    names.length < 2 ||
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

export async function curveOf(preview: FilePreview, options: ReadingOptions): Promise<Curve> {
  const table = await loadIntact(preview);
  const { columns, lines } = table.storage;
  const profiles = columns.map((_, field) => profileOf(table, field));
  const { decimal } = guessMarks(table.input.name, profiles, table.decimal ?? options.decimal, '.');
  const numberOr = (cell: Cell): number | string => {
    const value = parseNumber(cell, decimal);
    return Number.isNaN(value) ? cleanText(cell) : value;
  };
  const [first, ...others] = columns.map((cells) => Array.from(cells, numberOr));
  return others.length > 0
    ? { table, axis: first, series: others }
    : { table, axis: lines.map((_, at) => at + 1), series: [first] };
}

function isAt(axis: Curve['axis'], at: number, position: number | string): boolean {
  const step = Math.abs(Number(axis[at]) - Number(axis[at === 0 ? 1 : at - 1]));
  return position === axis[at] || Math.abs(Number(position) - Number(axis[at])) <= AXIS_TOLERANCE * step;
}

export function haveOneAxis({ axis }: Curve, other: Curve): boolean {
  return axis.length === other.axis.length && other.axis.every((position, at) => isAt(axis, at, position));
}

/** A feature for each point of each series. */
export function pointNames({ table, axis, series }: Curve): string[] {
  return series.flatMap((_, index) =>
    axis.map((position) => (series.length > 1 ? `${table.names[index + 1]} ${position}` : String(position))),
  );
}

/** The same names, but for points that a model knows under a position that is rounded otherwise. */
export function pointNamesAmong(curve: Curve, columns: string[]): string[] {
  const names = pointNames(curve);
  if (curve.series.length > 1) return names;
  const positions = columns
    .map(Number)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const order = [...curve.axis.keys()].sort((a, b) => Number(curve.axis[a]) - Number(curve.axis[b]));
  let next = 0;
  for (const at of order) {
    while (positions[next] < Number(curve.axis[at]) && !isAt(curve.axis, at, positions[next])) next++;
    if (isAt(curve.axis, at, positions[next])) names[at] = String(positions[next]);
  }
  return names;
}
