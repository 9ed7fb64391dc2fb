import { METHOD_TRAITS } from '../../contract/methods';
import { grouped } from '../../contract/phrases';
import type { Column } from '../../contract/reading';
import type { Result } from '../../contract/result';
import {
  classField,
  classIndices,
  factsGrid,
  field,
  gridOf,
  leading,
  sentences,
  SHOWN,
  type TableContent,
} from './grid';

const ROLES: Record<Column['role'], string> = {
  class: 'class',
  feature: 'feature',
  group: 'group',
  weight: 'weight',
  id: 'ID',
  unused: 'left out',
};

function rowsTable({ reading, files, label, fromSummaries }: Result): TableContent {
  const layout = reading.layout.length > 0 ? `: ${reading.layout.join(', ')}` : '';
  return {
    id: 'rows',
    title: 'Rows',
    note: sentences(
      `${files.length > SHOWN.blocks ? `${grouped(files.length)} files` : files.join(', ')}${layout}.`,
      label === null ? 'Each file is a class.' : `The class column is "${label}".`,
      fromSummaries && 'The table holds class summaries, not rows.',
    ),
    grid: () =>
      factsGrid(
        'count',
        [
          ['Read', reading.rows],
          ['Used', reading.used],
          ['Unlabelled', reading.unlabelled],
          ...reading.dropped.map(({ reason, count }): [string, number] => [`Dropped: ${reason}`, count]),
        ],
        'Rows',
      ),
  };
}

function classTable(result: Result): TableContent {
  const { classes, method } = result;
  const { hasPosteriors: hasPriors, shortName } = METHOD_TRAITS[method];
  return {
    id: 'classes',
    title: 'Classes',
    note: hasPriors
      ? 'A prior is how likely a class is before a row is seen. Priors change the classification, never the axes.'
      : `${shortName} has no priors, costs or posteriors.`,
    grid: (extent) =>
      gridOf(classIndices(result, extent), [
        classField(result),
        field('Rows', 'count', (index) => classes[index].count),
        ...(hasPriors ? [field('Prior', 'probability', (index: number) => classes[index].prior)] : []),
      ]),
  };
}

function columnTable({ reading: { columns } }: Result): TableContent {
  return {
    id: 'columns',
    title: 'Columns',
    note: 'What each column was taken for, and why any is not a feature.',
    grid: (extent) => {
      const isFeature = ({ role }: Column): boolean => role === 'feature';
      const ordered =
        extent === 'all' || columns.length <= SHOWN.rows
          ? columns
          : [...columns.filter((column) => !isFeature(column)), ...columns.filter(isFeature)];
      return gridOf(leading(ordered, 'columns, with the features last', extent), [
        field('Column', 'text', ({ name }) => name),
        field('Holds', 'text', ({ kind }) => kind),
        field('Role', 'text', ({ role }) => ROLES[role]),
        field('Why', 'text', ({ reason }) => reason ?? null),
      ]);
    },
  };
}

function problemTable({ reading: { problems, problemCount } }: Result): TableContent {
  return {
    id: 'problems',
    title: 'Problems',
    note: 'The cells and rows that could not be used.',
    grid: (extent) =>
      gridOf(leading(problems, 'problems', extent, { most: SHOWN.columns, total: problemCount }), [
        field('Problem', 'text', ({ message }) => message),
      ]),
  };
}

export function dataTables(result: Result): TableContent[] {
  const problems = result.reading.problemCount > 0 ? [problemTable(result)] : [];
  return [rowsTable(result), classTable(result), columnTable(result), ...problems];
}
