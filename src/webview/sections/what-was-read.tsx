import type { JSX } from 'preact';
import { counted, grouped } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { SECTIONS, type Table } from '../../report/table';
import { Fold } from '../controls/fold';
import { act } from '../host';
import { TableFold } from './tables';

const MOST_NAMED = 3;

/** One line that says what was understood of the files, which unfolds into the full account. */
export function WhatWasRead({
  result,
  tables,
  onSetup,
}: {
  result: Result;
  tables: Table[];
  onSetup: () => void;
}): JSX.Element {
  const { reading, label, classes } = result;
  const leftOut = reading.columns.filter(
    ({ role, cause }) => (role === 'unused' || role === 'id') && cause !== 'not selected',
  );
  const named = leftOut.map(({ name }) => name).join(', ');
  // The answer above has the class column, the features and the rows that were used.
  const summary = [
    `${counted(classes.length, 'class', 'classes')}${label === null ? ' from the file names' : ''}`,
    reading.used < reading.rows ? `${grouped(reading.used)} of ${counted(reading.rows, 'row')}` : 'every row used',
    reading.unlabelled > 0 && counted(reading.unlabelled, 'unknown'),
    reading.skippedLines.length > 0 && 'some lines skipped',
    leftOut.length > 0 && `left out: ${leftOut.length > MOST_NAMED ? counted(leftOut.length, 'column') : named}`,
  ];
  return (
    <Fold id="read" title={SECTIONS.data} summary={summary.filter(Boolean).join(' · ')}>
      {() => (
        <>
          {tables.map((table) => (
            <TableFold key={table.id} table={table} startsOpen />
          ))}
          <div class="controls">
            <button onClick={onSetup}>Change in Setup</button>
            {reading.problemCount > 0 && <button onClick={() => act('showProblems')}>Show problems</button>}
          </div>
        </>
      )}
    </Fold>
  );
}
