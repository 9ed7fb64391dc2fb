import * as vscode from 'vscode';
import type { Place } from '../../contract/reading';
import { grouped } from '../../contract/phrases';
import type { Case } from '../../contract/views';
import { fileOf } from '../files/active-file';
import type { SourceFile } from '../files/source-file';
import { inform } from '../prompts/notify';
import type { Session } from '../session';

const MOST_CELLS = 1000;

function hasLines({ name, isDiscarded }: SourceFile): boolean {
  return !isDiscarded && !/\.(xlsx|xlsm|parquet|pq|gz)$/i.test(name);
}

export function rowsAreLines({ rendered, files }: Session): boolean {
  return rendered?.reading.transposed === false && files.every(hasLines);
}

/** Where the file already has a tab, or else any column that leaves the panel in sight. */
function columnFor({ uri }: SourceFile, panel?: vscode.ViewColumn): vscode.ViewColumn {
  const groups = vscode.window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== panel);
  const holder = groups.find(({ tabs }) => tabs.some((tab) => String(fileOf(tab)) === String(uri)));
  return (holder ?? groups.at(0))?.viewColumn ?? vscode.ViewColumn.Beside;
}

export async function revealPlace(session: Session, place: Place, panel?: vscode.ViewColumn): Promise<void> {
  const { file = 0, line = 1, characters: [start, end] = [0, 0] } = place;
  const source = session.sources[file];
  if (!hasLines(source)) return inform(`That is row ${grouped(line)} of ${source.name}.`);
  const selection = new vscode.Range(line - 1, start, line - 1, end);
  // Unlike showTextDocument, this command also opens files that are too large for extensions to see.
  await vscode.commands.executeCommand('vscode.open', source.uri, { viewColumn: columnFor(source, panel), selection });
}

/** Shows a case's line, or its cells where samples are columns. */
export async function revealCase(
  session: Session,
  { file, line }: Pick<Case, 'file' | 'line'>,
  panel?: vscode.ViewColumn,
): Promise<void> {
  const reading = session.rendered?.reading;
  if (!reading?.transposed) return revealPlace(session, { file, line }, panel);

  const source = session.sources[file];
  // Rejected for a file that is too large.
  const document =
    hasLines(source) && (await vscode.workspace.openTextDocument(source.uri).then(undefined, () => undefined));
  const cells = document && reading.dialect ? cellsOfColumn(document, line, reading.dialect.delimiter) : [];
  if (cells.length === 0) return inform(`That is column ${grouped(line)} of ${source.name}.`);
  const editor = await vscode.window.showTextDocument(source.uri, { viewColumn: columnFor(source, panel) });
  editor.selections = cells;
  editor.revealRange(cells[0], vscode.TextEditorRevealType.InCenter);
}

/** The cells of a sample that is a column, counted from 1. */
function cellsOfColumn(document: vscode.TextDocument, column: number, delimiter: string): vscode.Selection[] {
  const cell =
    delimiter === ' ' ? /"[^"]*"|\S+/g : new RegExp(`(?<=^|[${delimiter}])(?:"[^"]*"|[^${delimiter}])*`, 'g');
  const cells: vscode.Selection[] = [];
  for (let line = 0; line < Math.min(document.lineCount, MOST_CELLS); line++) {
    const { text } = document.lineAt(line);
    const match = /^\s*(#|$)/.test(text) ? undefined : [...text.matchAll(cell)].at(column - 1);
    if (match) cells.push(new vscode.Selection(line, match.index, line, match.index + match[0].length));
  }
  return cells;
}
