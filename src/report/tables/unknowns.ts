import { METHOD_TRAITS } from '../../contract/methods';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { isAbsent } from '../../contract/statistics';
import { classIndices, field, gridOf, leading, sentences, SHOWN, type TableContent, type Field } from './grid';

type Unknown = Result['unknowns']['cases'][number];

function unknownsTable(result: Result): TableContent {
  const { unknowns, classes, files, reading, atypical } = result;
  const { cases, total } = unknowns;
  /** A column that would be empty throughout is left out. */
  const filled = ({ cell }: Field<Unknown>): boolean => cases.some((row) => cell(row) !== null);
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
        field('File', 'text', ({ file }) => (files.length > 1 ? files[file] : null)),
        field(reading.transposed ? 'Column' : 'Line', 'text', ({ line }) => line),
        field('Name', 'text', ({ name }) => name),
        field('Predicted', 'text', ({ predicted }) => classes[predicted].name),
        ...shown.items.map((index) =>
          field(`P(${classes[index].name})`, 'probability', (row: Unknown) => row.posteriors?.[index] ?? null),
        ),
        field('Distance', 'unitless', ({ distance }) => distance),
        field('Typicality', 'p', ({ typicality }) => typicality),
        field('Flag', 'text', (row) => (row.atypical ? 'unlike every class' : null)),
      ];
      return gridOf(leading(cases, 'unknowns', extent, { total }), fields.filter(filled), shown);
    },
  };
}

export function unknownTables(result: Result): TableContent[] {
  return result.unknowns.total > 0 ? [unknownsTable(result)] : [];
}
