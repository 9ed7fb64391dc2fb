import { CAPS } from '../../contract/limits';
import { counted } from '../../contract/phrases';
import type { Place, Problem } from '../../contract/reading';
import { numberingOf } from '../formats/formats';
import type { Plan } from '../plan';
import type { Fault, ReadStatistics } from './statistics';

function whatHappened({ kind, text }: Fault, width: number, row: string): string {
  const outcome = `so this ${row} was left out`;
  switch (kind) {
    case 'missing':
      return `${text === '' ? 'the cell is empty' : `"${text}" marks a missing value`}, ${outcome}.`;
    case 'not a number':
      return `"${text}" is not a number, ${outcome}. Correct the cell, or leave the column out.`;
    case 'unseen category':
      return `the category "${text}" is not one that the model knows, ${outcome}.`;
    case 'field count':
      return `there ${text === '1' ? 'is' : 'are'} ${counted(Number(text), 'field')} in place of ${width}, ${outcome}.`;
    case 'unclosed quote':
      return `a quote is never closed, ${outcome}. Close it or remove it.`;
    case 'invalid record':
      return `this is not a JSON record, ${outcome}.`;
    case 'bad weight':
      return `"${text}" cannot be a frequency weight, which is a whole number of rows, 0 or more.`;
    case 'comment':
      return `"${text}" was skipped as a comment.`;
    case 'totals':
      return `"${text}" marks a summary of other ${row}s, ${outcome}.`;
    case 'joined rows':
      return `quotes join ${text} lines into one row, though they look like rows of their own. Look for a stray quote.`;
  }
}

export function problemOf(plan: Plan, fault: Fault): Problem {
  const { file, field, characters } = fault;
  const { storage, names, source } = plan.files[file];
  const column = names[field];
  const { rowName } = numberingOf(plan.files[file]);
  const table = storage.inMemory ? storage : undefined;
  const line = table?.cellLines?.[field]?.[table.lines.indexOf(fault.line)] || fault.line;
  const place: Place = { file: source, line };
  let where = `${rowName} ${line}`;
  if (table?.columnLines) {
    Object.assign(place, { line: table.columnLines[field], field: line, column });
    where = `${rowName} ${place.line} ("${column}"), column ${line}`;
  } else if (field >= 0) {
    Object.assign(place, { field: field + 1 + (table?.firstField ?? 0), column }, characters && { characters });
    where += `, column "${column}"`;
  }
  const message = whatHappened(fault, names.length, table?.columnLines ? 'sample' : 'row');
  return { message: `${plan.inputs[file].name}, ${where}: ${message}`, place };
}

/** The problems to show, in file order. Missing values get only the room that other faults leave. */
export function problemsOf(plan: Plan, { otherFaults, missingFaults }: ReadStatistics): Problem[] {
  return [...otherFaults, ...missingFaults]
    .slice(0, CAPS.problems)
    .sort((a, b) => a.file - b.file || a.line - b.line || a.field - b.field)
    .map((fault) => problemOf(plan, fault));
}
