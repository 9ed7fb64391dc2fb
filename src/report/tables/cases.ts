import type { Robustness } from '../../contract/fitting';
import { METHOD_TRAITS } from '../../contract/methods';
import { counted, grouped } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { isAbsent } from '../../contract/statistics';
import type { Case } from '../../contract/views';
import { formatBrief } from '../numbers';
import { classIndices, field, gridOf, leading, sentences, SHOWN, type Field, type TableContent } from './grid';

type Unknown = Result['unknowns']['cases'][number];

/** Where a row is, and what it is called. */
function placeFields({ files, reading }: Result): Field<Pick<Case, 'file' | 'line' | 'name'>>[] {
  return [
    field('File', 'text', ({ file }) => (files.length > 1 ? files[file] : null)),
    field(reading.transposed ? 'Column' : reading.hasLines ? 'Line' : 'Row', 'text', ({ line }) => line),
    field('Name', 'text', ({ name }) => name),
  ];
}

function valuesField({ features }: Result): Field<Case> {
  return field(
    `Values used (of ${grouped(features.length)})`,
    'count',
    ({ valuesUsed }) => valuesUsed ?? features.length,
  );
}

/** A column that would be empty throughout is left out. */
function filled<Item>(fields: Field<Item>[], items: Item[]): Field<Item>[] {
  return fields.filter(({ cell }) => items.some((item) => cell(item) !== null));
}

function unknownsTable(result: Result): TableContent {
  const { unknowns, classes, atypical } = result;
  const { cases, total } = unknowns;
  return {
    id: 'unknowns',
    title: 'Unknowns',
    note: sentences(
      `The model classified ${counted(total, 'row')} with no class.`,
      METHOD_TRAITS[result.method].hasPosteriors && 'Posteriors (P) assume that a row belongs to one of the classes.',
      !isAbsent(atypical) && 'Typicality does not: it is the share of the nearest class that lies farther out.',
    ),
    grid: (extent) => {
      const shown = classIndices(result, extent, SHOWN.columns);
      const fields: Field<Unknown>[] = [
        ...placeFields(result),
        field('Predicted', 'text', ({ predicted }) => classes[predicted].name),
        ...shown.items.map((index) =>
          field(`P(${classes[index].name})`, 'probability', (row: Unknown) => row.posteriors?.[index] ?? null),
        ),
        ...(cases.some(({ valuesUsed }) => valuesUsed !== undefined) ? [valuesField(result)] : []),
        field('Distance', 'unitless', ({ distance }) => distance),
        field('Typicality', 'p', ({ typicality }) => typicality),
        field('Flag', 'text', (row) => (row.atypical ? 'unlike every class' : null)),
      ];
      return gridOf(leading(cases, 'unknowns', extent, { total }), filled(fields, cases), shown);
    },
  };
}

export function unknownTables(result: Result): TableContent[] {
  return result.unknowns.total > 0 ? [unknownsTable(result)] : [];
}

export function incompleteTable(
  result: Result,
  { performance, cases }: NonNullable<Result['incomplete']>,
): TableContent {
  const { classes } = result;
  const fields: Field<Case>[] = [
    ...placeFields(result),
    field('Class', 'text', (row) => classes[row.class].name),
    field('Predicted', 'text', ({ predicted }) => classes[predicted].name),
    field('Posterior', 'probability', ({ posterior }) => posterior),
    valuesField(result),
  ];
  return {
    id: 'incomplete',
    title: 'Incomplete rows',
    note: 'The fit left these rows out. Each is classified by the values that it has.',
    grid: (extent) =>
      gridOf(leading(cases, 'rows', extent, { most: SHOWN.columns, total: performance.rows }), filled(fields, cases)),
  };
}

export function setAsideTable(result: Result, { rows, setAside, cutOff }: Robustness): TableContent {
  const table = { id: 'set-aside', title: 'Rows set aside' };
  const limit = `a robust distance of ${formatBrief(cutOff, 3)} from its class`;
  if (setAside === 0) return { ...table, note: `No row lies beyond ${limit}.`, grid: null };
  const outliers = rows.filter((row) => row.setAside);
  const fields: Field<Robustness['rows'][number]>[] = [
    ...placeFields(result),
    field('Class', 'text', (row) => result.classes[row.class].name),
    field('Robust distance', 'statistic', ({ robust }) => robust),
    field('Classical distance', 'statistic', ({ classical }) => classical),
  ];
  return {
    ...table,
    note: `A row beyond ${limit} does not shape the fit, but is still classified and counts in the accuracy. The farthest come first.`,
    grid: (extent) => gridOf(leading(outliers, 'rows', extent, { total: setAside }), filled(fields, outliers)),
  };
}
