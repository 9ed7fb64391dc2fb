import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { LIMITS } from '../contract/limits';
import { Refusal } from '../contract/notice';
import { grouped } from '../contract/phrases';
import type { Column, DetectedSchema } from '../contract/reading';
import type { ReadingOptions } from '../contract/reading-options';
import { SUMMARY_HEADERS } from '../contract/summaries';
import { explainColumn } from './diagnostics/reasons';
import { guessMarks } from './infer/decimal';
import { describeSchema } from './infer/file-plan';
import { labelRules } from './infer/label-rules';
import { profileStack, resolveNamedColumns } from './infer/roles';
import type { StackedTable } from './layout/stack';
import { cleanText, isMissing, type Cell } from './values/cells';
import { classOf, naIsValue } from './values/labels';
import { sortClasses } from './values/natural-order';
import { parseNumber } from './values/numbers';

/** A table with one row for each class, in place of the rows themselves. */
export interface Summaries {
  kind: 'summaries';
  setup: DetectedSchema;
  features: string[];
  /** In the order of `setup.classNames`. A class of one row has no covariance. */
  classes: { name: string; count: number; mean: number[]; covariance: number[][] | null }[];
}

const MEAN = /^mean\s*\((.+)\)$/is;
const COVARIANCE = /^(cov|var)\s*\((.+)\)$/is;

function findColumn(names: string[], ...accepted: string[]): number {
  return names.findIndex((name) => accepted.includes(name.toLowerCase()));
}

export function isSummaryHeader(names: string[]): boolean {
  if (!names.some((name) => MEAN.test(name))) return false;
  const others = names.filter((name) => !MEAN.test(name));
  return (
    others.some((name) => /^cov\s*\(/i.test(name)) ||
    (others.length === 2 && findColumn(others, SUMMARY_HEADERS.count) >= 0)
  );
}

/** For each pair of features, the columns that give their covariance: two where both triangles are there. */
function covarianceFields(names: string[], features: string[]): number[][][] {
  const indices = new Map(features.map((name, index) => [name, index]));
  const fields = features.map(() => features.map((): number[] => []));
  names.forEach((name, field) => {
    const [, kind, inside] = COVARIANCE.exec(name) ?? [];
    if (inside === undefined) return;
    const pair = kind.toLowerCase() === 'var' ? `${inside};${inside}` : inside;
    // A feature's own name may hold a separator, so each is tried.
    for (const { index } of pair.matchAll(/[;,]/g)) {
      const [first, second] = [pair.slice(0, index), pair.slice(index + 1)].map((part) => indices.get(part.trim()));
      if (first === undefined || second === undefined) continue;
      fields[Math.min(first, second)][Math.max(first, second)].push(field);
      return;
    }
  });
  return fields;
}

/** Published summaries are rounded, so a correlation may be off by this much. */
const ROUNDING = 0.02;

/** Why a matrix is no covariance matrix; null if it could be one. */
function impossibility(covariance: number[][], names: string[]): string | null {
  const deviations = covariance.map((row, index) => Math.sqrt(row[index]));
  const correlations = covariance.map((row, i) =>
    row.map((value, j) => (value === 0 ? 0 : value / (deviations[i] * deviations[j]))),
  );
  for (const [i, row] of correlations.entries()) {
    const j = row.findIndex((value) => Math.abs(value) > 1 + ROUNDING / 4);
    if (j >= 0) return `that of "${names[i]}" and "${names[j]}" is too large for their variances`;
  }
  const padded = new Matrix(correlations).add(Matrix.eye(names.length).mul(ROUNDING));
  const isPossible = new CholeskyDecomposition(padded.add(padded.transpose())).isPositiveDefinite();
  return isPossible ? null : 'together they would give some combination of the features a negative variance';
}

export function readSummaries(table: StackedTable, options: ReadingOptions): Summaries {
  const { names, sample, title, previews } = table;
  const refuse = (fault: string): never => {
    throw new Refusal(`${title} is a table of class summaries, but ${fault}.`);
  };
  if (table.coverage !== 'all' || sample.length > LIMITS.classes)
    refuse(`it is too large: the limit is ${grouped(LIMITS.classes)} classes and 128 MB`);
  if (sample.length < previews.reduce((sum, { estimatedRows }) => sum + estimatedRows, 0))
    refuse(`a row does not have its ${names.length} fields`);
  const classField = findColumn(names, SUMMARY_HEADERS.class, 'label', 'group');
  const countField = findColumn(names, SUMMARY_HEADERS.count, 'n');
  if (classField < 0) refuse(`it has no column "${SUMMARY_HEADERS.class}"`);
  if (countField < 0) refuse(`it has no column "${SUMMARY_HEADERS.count}" with each class's number of rows`);
  const meanFields = [...names.keys()].filter((field) => MEAN.test(names[field]));
  const all = meanFields.map((field) => MEAN.exec(names[field])![1].trim());
  if (all.length * all.length > 4 * names.length + 100) refuse('most of its covariances are missing');
  const pairs = covarianceFields(names, all);
  const { features, include, ignore } = options;
  const chosen = resolveNamedColumns(all, { features, include, ignore });
  const kept = [...all.keys()].filter(
    (index) => !chosen.ignore.has(index) && (chosen.features?.has(index) !== false || chosen.include.has(index)),
  );
  if (kept.length === 0) refuse('none of its features is left to analyze');

  const profiles = profileStack(table, null);
  const mark = guessMarks(title, profiles, options.decimal, '.').decimal;
  const rules = labelRules(options, naIsValue(profiles[classField].counts.keys()) ? ['NA'] : []);
  const readClass = (name: string, row: Cell[]): Summaries['classes'][number] => {
    const numberAt = (field: number): number => {
      const [value, text] = [parseNumber(row[field], mark), cleanText(row[field])];
      return Number.isNaN(value)
        ? refuse(
            `class "${name}" has ${isMissing(text) ? 'a missing value' : `"${text}"`} in "${names[field]}", where a number belongs`,
          )
        : value;
    };
    const covarianceOf = (first: number, second: number): number => {
      const header = SUMMARY_HEADERS.covariance(all[first], all[second]);
      const values = pairs[first][second]
        .filter((field, _, both) => both.length === 1 || cleanText(row[field]) !== '')
        .map(numberAt);
      if (values.length === 0) refuse(`it has no column "${header}"`);
      if (values.some((value) => Math.abs(value - values[0]) > 1e-9 * Math.abs(value)))
        refuse(`class "${name}" has two values for "${header}"`);
      if (first === second && values[0] < 0) refuse(`class "${name}" has a negative variance in "${header}"`);
      return values[0];
    };
    const count = numberAt(countField);
    if (!Number.isSafeInteger(count) || count < 1)
      refuse(`the count of class "${name}" is ${count}, not a whole number of rows`);
    const covariance =
      count === 1 ? null : kept.map((i) => kept.map((j) => covarianceOf(Math.min(i, j), Math.max(i, j))));
    const impossible =
      covariance &&
      impossibility(
        covariance,
        kept.map((index) => all[index]),
      );
    if (impossible) refuse(`no data could have the covariances of class "${name}": ${impossible}`);
    return { name, count, mean: kept.map((index) => numberAt(meanFields[index])), covariance };
  };

  const rows = new Map<string, Cell[]>();
  for (const row of sample) {
    const name = classOf(row[classField], rules);
    if (name !== null && rows.has(name)) refuse(`class "${name}" has more than one row`);
    if (name !== null) rows.set(name, row);
  }
  const classNames = sortClasses(rows.keys());
  const columns = all.map((name, index): Column =>
    kept.includes(index)
      ? { name, kind: 'number', role: 'feature' }
      : { name, kind: 'number', role: 'unused', ...explainColumn('by choice') },
  );
  const setup = describeSchema(
    previews[0],
    [{ name: names[classField], kind: 'text', role: 'class' }, ...columns],
    false,
  );
  return {
    kind: 'summaries',
    setup: { ...setup, layout: [...setup.layout, 'class summaries'], classNames },
    features: kept.map((index) => all[index]),
    classes: classNames
      .filter((name) => rules.only?.has(name) !== false)
      .map((name) => readClass(name, rows.get(name)!)),
  };
}
