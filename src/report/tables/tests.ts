import { axisName } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { isAbsent, type Absent, type FTest } from '../../contract/statistics';
import { hasDependentRows } from '../chance';
import { transformNote } from '../conditions';
import type { Extent, Grid } from '../table';
import {
  classIndices,
  featureField,
  featureIndices,
  field,
  gridOf,
  leading,
  sentences,
  whole,
  type Field,
  type TableContent,
} from './grid';
import { isWide } from './leading';
import { selectionTables } from './selection';

const MULTIVARIATE_NAMES = [
  ['wilks', "Wilks' lambda"],
  ['pillai', "Pillai's trace"],
  ['hotellingLawley', 'Hotelling-Lawley trace'],
  ['roy', "Roy's largest root"],
] as const;

const DEPENDENT_ROWS = 'The rows are not independent, as the test assumes, so p is likely far too small.';

/** A table of tests, or the reason that there is none. Where p-values are withheld, their columns go. */
function testTable<Value extends object>(
  result: Result,
  value: Value | Absent,
  { note, ...table }: Omit<TableContent, 'grid'>,
  grid: (value: Value, extent: Extent) => Grid,
): TableContent {
  const { withheld } = result.tests;
  if (isAbsent(value)) return { ...table, note: value.absent, grid: null };
  const withoutP = ({ columns, rows, omitted }: Grid): Grid => {
    const kept = (_: unknown, at: number): boolean => columns[at].format !== 'p';
    return { columns: columns.filter(kept), rows: rows.map((row) => row.filter(kept)), omitted };
  };
  return {
    ...table,
    note: sentences(note, withheld ?? (hasDependentRows(result) && DEPENDENT_ROWS)),
    grid: (extent) => (withheld ? withoutP(grid(value, extent)) : grid(value, extent)),
  };
}

function fFields<Item>(of: (item: Item) => FTest | null, title = 'F', pTitle = 'p'): Field<Item>[] {
  return [
    field(title, 'statistic', (item) => of(item)?.f ?? null),
    field('df1', 'count', (item) => of(item)?.df1 ?? null),
    field('df2', 'count', (item) => of(item)?.df2 ?? null),
    field(pTitle, 'p', (item) => of(item)?.p ?? null),
  ];
}

/** Without p-values, nothing allows for a fit that flatters its rows. */
function isOverstated({ scores, tests }: Result): boolean {
  return scores.flattered && tests.withheld !== null;
}

function axesTable(result: Result): TableContent {
  const note = sentences(
    'Each row asks whether the axes from that one on separate the classes. Near 0 they do; near 1 they add nothing.',
    isOverstated(result) && 'These figures are of the rows that were fitted, and overstate how well new rows separate.',
    result.shrinkage > 0 && 'All tests use the unshrunk covariance.',
  );
  return testTable(result, result.tests.axes, { id: 'wilks', title: "Wilks' lambda", note }, (axes, extent) => {
    const last = axes.length - 1;
    return gridOf(leading([...axes.keys()], 'axes', extent), [
      field('Axes', 'text', (axis) => (axis === last ? axisName(axis) : `${axisName(axis)} to ${axisName(last)}`)),
      field('Lambda', 'number', (axis) => axes[axis].wilksLambda),
      field("Bartlett's chi-square", 'statistic', (axis) => axes[axis].bartlett.chiSquare),
      field('df', 'count', (axis) => axes[axis].bartlett.df),
      field('p (chi-square)', 'p', (axis) => axes[axis].bartlett.p),
      ...fFields((axis: number) => axes[axis].rao, "Rao's F", 'p (F)'),
    ]);
  });
}

function multivariateTable(result: Result): TableContent {
  const { tests } = result;
  const note =
    "Four tests of whether the class means differ at all. Roy's F is an upper bound, so its p is a lower one.";
  return testTable(result, tests.multivariate, { id: 'multivariate', title: 'Multivariate tests', note }, (given) => {
    const rows = MULTIVARIATE_NAMES.flatMap(([key, name]) => (given[key] ? [{ name, ...given[key] }] : []));
    return gridOf(whole(rows), [
      field('Test', 'text', ({ name }) => name),
      field('Value', 'number', ({ value }) => value),
      ...fFields((row: FTest) => row),
    ]);
  });
}

function univariateTable(result: Result): TableContent {
  const note = sentences(
    'A one-way analysis of variance of each feature alone. The p-values are not adjusted for their number.',
    transformNote(result),
  );
  const table = { id: 'univariate', title: 'Univariate tests', note };
  return testTable(result, result.tests.univariate, table, ({ wilksLambda, f, df1, df2, p }, extent) =>
    gridOf(featureIndices(result, extent), [
      featureField(result),
      field("Wilks' lambda", 'number', (feature) => wilksLambda[feature]),
      ...fFields((feature: number) => ({ f: f[feature], df1, df2, p: p?.[feature] ?? null })),
    ]),
  );
}

function distanceTable(result: Result): TableContent {
  const { tests, classes } = result;
  const note = "Squared Mahalanobis distances, each with Hotelling's test as an F. The p-values are not adjusted.";
  const table = { id: 'distances', title: 'Distances between centroids', note };
  return testTable(result, tests.distances, table, (pairs, extent) =>
    gridOf(leading(pairs, 'pairs', extent), [
      field('From', 'text', ({ first }) => classes[first].name),
      field('To', 'text', ({ second }) => classes[second].name),
      field('D²', 'unitless', ({ squared }) => squared),
      ...fFields((pair: FTest) => pair),
    ]),
  );
}

function boxTables(result: Result): TableContent[] {
  const { boxM } = result.tests;
  const note =
    'A small p says that the class covariances differ, which QDA allows for. ' +
    'The test also reacts to heavy tails, and to trifles in large data: let validation decide.';
  const test = testTable(result, boxM, { id: 'box-m', title: "Box's M", note }, (box) =>
    gridOf(whole([box]), [
      field('M', 'statistic', ({ m }) => m),
      field('Chi-square', 'statistic', ({ chi }) => chi.chiSquare),
      field('df', 'count', ({ chi }) => chi.df),
      field('p (chi-square)', 'p', ({ chi }) => chi.p),
      ...fFields(({ f }: typeof box) => f, 'F', 'p (F)'),
    ]),
  );
  if (isAbsent(boxM)) return [test];
  const determinants: TableContent = {
    id: 'log-determinants',
    title: 'Log determinants',
    note: "The natural logarithm of the determinant of each covariance, which Box's M compares.",
    grid: (extent) => {
      const grid = gridOf(classIndices(result, extent), [
        field('Class', 'text', (index) => result.classes[index].name),
        field('Log determinant', 'unitless', (index) => boxM.logDeterminants[index]),
      ]);
      grid.rows.push(['(pooled)', boxM.pooledLogDeterminant]);
      return grid;
    },
  };
  return [test, determinants];
}

export function testTables(result: Result): TableContent[] {
  const tables = [
    ...(result.selection ? selectionTables(result.selection) : []),
    axesTable(result),
    { ...multivariateTable(result), secondary: isOverstated(result) },
    { ...univariateTable(result), secondary: isWide(result) },
    { ...distanceTable(result), secondary: isOverstated(result) },
    ...boxTables(result),
  ];
  // Where several tests fail for one reason, reading it once is enough.
  return tables.map((table, at) =>
    tables.findIndex(({ note }) => note === table.note) < at ? { ...table, secondary: true } : table,
  );
}
