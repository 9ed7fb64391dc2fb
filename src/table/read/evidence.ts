import { sum } from '../../kernels/dense';
import { columnStatistics, type ColumnStatistics, type ValueRows } from '../diagnostics/column-statistics';
import { rangesOf } from '../diagnostics/ranges';
import type { ReadStatistics } from '../diagnostics/statistics';
import { tally } from '../diagnostics/tally';
import type { FilePlan, Plan } from '../plan';
import { labelText, type Cell } from '../values/cells';
import { classOf } from '../values/labels';
import { stemOf } from '../values/names';
import { withoutUnit } from '../values/numbers';
import type { Coded } from './block';
import { CellCoder, Coder } from './text-columns';

/** How alike the rows of a group are is judged on this many features, spread over the table's width. */
const PROBES = 24;
/** A value that several classes share, with more rows than this in one of them, is a level and names no sample. */
const MOST_REPLICATES = 100;

/** The rows of a block as they were read, with NaN wherever a cell gave no number. */
export interface ReadRows {
  rows: number;
  values: Float64Array;
  width: number;
  /** By field, the cells of the watched columns that are not numeric features. */
  cells: (CellCoder | undefined)[];
  /** The rows that are none of the table's: summaries, and lines that could not be split. */
  skipped: number[];
}

function codedFeature({ rows, values, width, skipped }: ReadRows, feature: number): CellCoder {
  const coder = new CellCoder(rows);
  for (let row = 0; row < rows; row++) coder.set(row, values[row * width + feature]);
  for (const row of skipped) coder.codes[row] = -1;
  return coder;
}

/** Adds to each value of a column the classes of its rows and their sums. */
function relate(read: ReadRows, codes: Int32Array, classes: Coded, own: number, groups: (ValueRows | null)[]): void {
  const { rows, values, width } = read;
  const classCount = classes.texts.length;
  const pairs = new Map<number, number>();
  for (let row = 0; row < rows; row++)
    if (groups[codes[row]] && classes.codes[row] >= 0) tally(pairs, codes[row] * classCount + classes.codes[row]);

  const count = Math.min(width, PROBES);
  const probes = Array.from({ length: count }, (_, probe) => Math.floor(((probe + 0.5) * width) / count)).filter(
    (feature) => feature !== own,
  );
  const groupOf = (pair: number): ValueRows => groups[Math.floor(pair / classCount)]!;
  for (const [pair, size] of pairs)
    tally((groupOf(pair).classes ??= new Map()), classes.texts[pair % classCount], size);
  const samples = [...pairs].filter(([pair, size]) => groupOf(pair).classes!.size === 1 || size <= MOST_REPLICATES);
  // Nearly all rows must be replicates, so the sums would go unused, as for a pixel that is mostly 0.
  if (2 * sum(samples.map(([, size]) => size)) < sum([...pairs.values()])) return;
  const sumsOf = new Map<number, Float64Array>();
  for (const [pair] of samples) {
    const [group, label] = [groupOf(pair), classes.texts[pair % classCount]];
    if (!(group.sums ??= new Map()).has(label)) group.sums.set(label, new Float64Array(3 * probes.length));
    sumsOf.set(pair, group.sums.get(label)!);
  }
  for (let row = 0; sumsOf.size > 0 && row < rows; row++) {
    const sums = classes.codes[row] >= 0 && sumsOf.get(codes[row] * classCount + classes.codes[row]);
    for (let probe = 0; sums && probe < probes.length; probe++) {
      const value = values[row * width + probes[probe]];
      if (Number.isNaN(value)) continue;
      sums[3 * probe]++;
      sums[3 * probe + 1] += value;
      sums[3 * probe + 2] += value * value;
    }
  }
}

/** How many pairs of rows a feature tells apart; -Infinity once it repeats a value or has a fraction, as no index does. */
function distinctPairs({ rows, values, width }: ReadRows, feature: number): number {
  const seen = new Set<number>();
  for (let row = 0; row < rows; row++) {
    const value = values[row * width + feature];
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value) || seen.has(value)) return -Infinity;
    seen.add(value);
  }
  return (seen.size * (seen.size - 1)) / 2;
}

/** Each row's class as the file has it, before the user's merges. */
function typedClasses({ labelRules }: Plan, { labelField, className }: FilePlan, read: ReadRows): Coded {
  const { codes, cells } = read.cells[labelField] ?? { codes: new Int32Array(read.rows), cells: [className] };
  const classes = new Coder(read.rows);
  const rules = { ...labelRules, merge: new Map<string, string>() };
  const classCodes = cells.map((cell) => classes.codeOf(classOf(cell, rules)));
  for (let row = 0; row < read.rows; row++) classes.codes[row] = codes[row] < 0 ? -1 : classCodes[codes[row]];
  return classes;
}

/** Takes the statistics that confirm or overturn the plan's guesses. */
export function gatherEvidence(plan: Plan, file: FilePlan, read: ReadRows, statistics: ReadStatistics): void {
  const { rows, values, width } = read;
  statistics.ranges = rangesOf(values, rows, width);
  for (const feature of plan.possibleIndexes ?? []) statistics.distinctPairs.set(feature, distinctPairs(read, feature));
  let classes: Coded | undefined;
  for (const field of file.watched) {
    const [name, feature] = [file.names[field], file.slots[field]];
    const { codes, cells } = read.cells[field] ?? codedFeature(read, feature);
    const unit = file.units.get(field);
    const related = (each: Cell[]): ColumnStatistics =>
      columnStatistics({ codes, cells: each, rows }, (groups) => {
        if (field !== file.labelField)
          relate(read, codes, (classes ??= typedClasses(plan, file, read)), feature, groups);
      });
    const column = related(unit === undefined ? cells : cells.map((cell) => withoutUnit(cell, unit)));
    statistics.columns.set(name, column);
    // Names that each class uses anew are not distinct enough to name the rows.
    if (column.words > 0 && (field === file.idField || 8 * column.values.size > rows))
      statistics.stems.set(name, related(cells.map((cell) => stemOf(labelText(cell)))));
  }
}
