import { METHOD_TRAITS } from '../../contract/methods';
import { counted, grouped } from '../../contract/phrases';
import type { Column } from '../../contract/reading';
import type { Result } from '../../contract/result';
import { joined } from '../wording';
import {
  classField,
  classIndices,
  factsGrid,
  field,
  gridOf,
  leading,
  sentences,
  SHOWN,
  whole,
  type Listing,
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

function rowsTable({ reading, files, label, fromSummaries, rowsUsed }: Result): TableContent {
  const { rows: incomplete, filled } = reading.incomplete;
  const layout = reading.layout.length > 0 ? `: ${reading.layout.join(', ')}` : '';
  const facts: ([string, number] | false)[] = [
    ['Read', reading.rows],
    ['Used', reading.used],
    reading.columns.some(({ role }) => role === 'weight') && ['Used, counted by their weights', rowsUsed],
    filled && incomplete > 0 && ['Used, with values filled in', incomplete],
    ['Unlabelled', reading.unlabelled],
    ...reading.dropped.map(({ reason, count }): [string, number] => [`Dropped: ${reason}`, count]),
  ];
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
        facts.filter((fact) => fact !== false),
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

/** Of many columns, those that were not offered to the fit. The weights list the features, by importance. */
function notableColumns(columns: Column[]): Listing<Column> {
  const count = (test: (column: Column) => boolean): number => columns.filter(test).length;
  const notable = columns.filter(({ role, cause }) => role !== 'feature' && cause !== 'not selected');
  const [features, unselected] = [
    count(({ role }) => role === 'feature'),
    count(({ cause }) => cause === 'not selected'),
  ];
  const others = [
    counted(features, 'feature'),
    unselected > 0 && `${grouped(unselected)} not selected`,
    notable.length > SHOWN.rows && counted(notable.length - SHOWN.rows, 'other'),
  ];
  // Where each file is a class, every column can be a feature.
  if (notable.length === 0) return leading(columns, 'columns', 'shown', { most: SHOWN.blocks });
  return {
    items: notable.slice(0, SHOWN.rows),
    omitted: `Columns not listed: ${joined(others.filter((phrase) => phrase !== false))}.`,
  };
}

function columnTable({ reading: { columns } }: Result): TableContent {
  return {
    id: 'columns',
    title: 'Columns',
    note: 'What each column was taken for, and why any is not a feature.',
    grid: (extent) =>
      gridOf(extent === 'all' || columns.length <= SHOWN.rows ? whole(columns) : notableColumns(columns), [
        field('Column', 'text', ({ name }) => name),
        field('Holds', 'text', ({ kind }) => kind),
        field('Role', 'text', ({ role }) => ROLES[role]),
        field('Why', 'text', ({ reason }) => reason ?? null),
      ]),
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

function skippedTable({ reading: { skippedLines } }: Result): TableContent {
  return {
    id: 'skipped',
    title: 'Skipped lines',
    note: 'Titles, units, comments and summaries, which were not read as data.',
    grid: (extent) =>
      gridOf(leading(skippedLines, 'listed lines', extent), [field('Line', 'text', ({ message }) => message)]),
  };
}

export function dataTables(result: Result): TableContent[] {
  const problems = result.reading.problemCount > 0 ? [problemTable(result)] : [];
  const skipped = result.reading.skippedLines.length > 0 ? [skippedTable(result)] : [];
  return [rowsTable(result), classTable(result), columnTable(result), ...skipped, ...problems];
}
