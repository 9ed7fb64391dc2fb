import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { axisName } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import type { CaseQuery, ListedCase } from '../../contract/views';
import { FLAGS, flagsOf, lineNoun } from '../../plots/cases';
import { classNames } from '../../plots/class-style';
import { formatCell } from '../../report/numbers';
import { reveal, useExploration } from '../exploration';
import { ClassSymbol, useClassStyles, useLabels } from '../figures/legend';

type Sort = NonNullable<CaseQuery['sort']>;

interface CaseColumn {
  title: string;
  by?: Sort['by'];
  number?: boolean;
  cell: (row: ListedCase) => ComponentChildren;
}

function useColumns(result: Result, listed: ListedCase[]): CaseColumn[] {
  const { cases } = result.points;
  const { filter } = useExploration();
  const labels = useLabels(useMemo(() => classNames(result), [result]));
  const styles = useClassStyles(result);
  const className = (index: number): ComponentChildren =>
    index < 0 ? (
      <span class="muted">unknown</span>
    ) : (
      <span class="class-name" title={result.classes[index].name}>
        <ClassSymbol {...styles[index]} />
        {labels[index]}
      </span>
    );
  const columns: (CaseColumn | false)[] = [
    {
      title: lineNoun(result),
      by: 'line',
      number: true,
      cell: (row) => (
        <button class="link" aria-label={`Show ${lineNoun(result).toLowerCase()} ${row.line} in the file`}>
          {row.line}
        </button>
      ),
    },
    result.files.length > 1 && result.label !== null && { title: 'File', cell: (row) => result.files[row.file] },
    cases.some(({ name }) => name !== null) && { title: 'Name', by: 'name', cell: (row) => row.name },
    { title: 'Class', by: 'class', cell: (row) => className(row.class) },
    !!filter.training && { title: 'In training', cell: (row) => className(row.training) },
    { title: filter.training ? 'Held out' : 'Predicted', by: 'predicted', cell: (row) => className(row.predicted) },
    cases.some(({ posterior }) => posterior !== null) && {
      title: 'Posterior',
      by: 'posterior',
      number: true,
      cell: (row) => formatCell(row.posterior, 'probability'),
    },
    ...(listed[0]?.scores ?? []).map((_, axis) => ({
      title: axisName(axis),
      number: true,
      cell: (row: ListedCase) => row.scores[axis]?.toFixed(3),
    })),
    listed.some(({ valuesUsed }) => valuesUsed !== undefined) && {
      title: 'Values used',
      number: true,
      cell: (row) => row.valuesUsed ?? result.features.length,
    },
    { title: 'Distance', by: 'distance', number: true, cell: (row) => row.distance.toFixed(2) },
    cases.some(({ typicality }) => typicality !== null) && {
      title: 'Typicality',
      number: true,
      cell: (row) => formatCell(row.typicality, 'probability'),
    },
    {
      title: 'Flags',
      cell: (row) =>
        flagsOf(row).map((flag) => (
          <span key={flag} role="img" aria-label={flag} title={flag}>
            {FLAGS[flag].sign}
          </span>
        )),
    },
  ];
  return columns.filter((column) => column !== false);
}

interface Props {
  result: Result;
  cases: ListedCase[];
  sort: Sort | null;
  onSort: (sort: Sort) => void;
}

/** A click on a row, or on its number from the keyboard, reveals it in the file. */
export function CaseTable({ result, cases, sort, onSort }: Props): JSX.Element {
  const columns = useColumns(result, cases);
  return (
    <div class="scroller">
      <table aria-label="Cases">
        <thead>
          <tr>
            {columns.map(({ title, by, number }) => {
              const sorted = sort && sort.by === by ? sort : null;
              const order = sorted ? (sorted.descending ? 'descending' : 'ascending') : undefined;
              return (
                <th key={title} scope="col" class={number ? 'number' : undefined} aria-sort={order}>
                  {by ? (
                    <button onClick={() => onSort({ by, descending: order === 'ascending' })}>{title}</button>
                  ) : (
                    title
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {cases.map((row) => (
            <tr
              key={`${row.file}:${row.line}`}
              class={FLAGS.misclassified.applies(row) ? 'wrong' : undefined}
              onClick={() => reveal(row)}
            >
              {columns.map(({ title, number, cell }) => (
                <td key={title} class={number ? 'number' : undefined}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
