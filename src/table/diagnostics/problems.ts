import { CAPS } from '../../contract/limits';
import type { Place } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import type { Problem } from '../../contract/reading';
import type { ReadStatistics, Fault } from './statistics';
import type { Plan } from '../plan';

/** What the file's own numbering counts. */
const ROW_WORDS = {
  delimited: 'line',
  arff: 'line',
  jsonl: 'line',
  json: 'record',
  xlsx: 'row',
  parquet: 'row',
} as const;

function whatHappened({ kind, text }: Fault, width: number, row: string): string {
  const outcome = `so this ${row} was left out`;
  switch (kind) {
    case 'gap':
      return `${text === '' ? 'the cell is empty' : `"${text}" stands for no value`}, ${outcome}.`;
    case 'number':
      return `"${text}" is not a number, ${outcome}. Correct the cell, or leave the column out.`;
    case 'category':
      return `the category "${text}" is not one that the model knows, ${outcome}.`;
    case 'width':
      return `there ${text === '1' ? 'is' : 'are'} ${counted(Number(text), 'field')} in place of ${width}, ${outcome}.`;
    case 'quote':
      return `a quote is never closed, ${outcome}. Close it or remove it.`;
    case 'record':
      return `this is not a JSON record, ${outcome}.`;
    case 'swallowed':
      return `quotes join ${text} lines into one row, though they look like rows of their own. Look for a stray quote.`;
  }
}

export function problemOf(plan: Plan, fault: Fault): Problem {
  const { file, line, field, characters } = fault;
  const { source, names } = plan.files[file];
  const column = names[field];
  const held = source.kind === 'held' ? source : undefined;
  const place: Place = { file, line };
  let where = `${ROW_WORDS[plan.setup.format]} ${line}`;
  if (held?.columnLines) {
    Object.assign(place, { line: held.columnLines[field], field: line, column });
    where = `${ROW_WORDS[plan.setup.format]} ${place.line} ("${column}"), column ${line}`;
  } else if (field >= 0) {
    Object.assign(place, { field: field + 1 + (held?.firstField ?? 0), column }, characters && { characters });
    where += `, column "${column}"`;
  }
  const message = whatHappened(fault, names.length, held?.columnLines ? 'sample' : 'row');
  return { message: `${plan.inputs[file].name}, ${where}: ${message}`, place };
}

/** The problems to show, in file order. Gaps get only the room that other faults leave. */
export function problemsOf(plan: Plan, { otherFaults, gapFaults }: ReadStatistics): Problem[] {
  return [...otherFaults, ...gapFaults]
    .slice(0, CAPS.problems)
    .sort((a, b) => a.file - b.file || a.line - b.line || a.field - b.field)
    .map((fault) => problemOf(plan, fault));
}
