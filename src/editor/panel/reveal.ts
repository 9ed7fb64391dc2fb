import * as vscode from 'vscode';
import { grouped } from '../../contract/phrases';
import { fileOf } from '../files/active-file';
import { inform } from '../prompts/notify';
import type { Session } from '../session';

function isText({ outcome, files }: Session): boolean {
  const binary = outcome?.reading.format === 'xlsx' || outcome?.reading.format === 'parquet';
  return !binary && !files.some(({ name }) => /\.gz$/i.test(name));
}

export function rowsAreLines(session: Session): boolean {
  return session.outcome?.reading.transposed === false && isText(session);
}

/** Shows a case's line in an editor that leaves the panel in sight, or else says where the case is. */
export async function reveal(session: Session, file: number, line: number, panel?: vscode.ViewColumn): Promise<void> {
  const { uri, name, isDiscarded } = session.files[file];
  const transposed = session.outcome?.reading.transposed;
  const whereabouts = `This case is ${transposed ? 'column' : 'row'} ${grouped(line)} of ${name}.`;
  if (!isText(session) || isDiscarded) return inform(whereabouts);

  const groups = vscode.window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== panel);
  const holder = groups.find(({ tabs }) => tabs.some((tab) => String(fileOf(tab)) === String(uri)));
  const viewColumn = (holder ?? groups.at(0))?.viewColumn ?? vscode.ViewColumn.Beside;
  if (!transposed) {
    // Unlike showTextDocument, this command also opens files that are too large for extensions to see.
    await vscode.commands.executeCommand('vscode.open', uri, {
      viewColumn,
      selection: new vscode.Range(line - 1, 0, line - 1, 0),
    });
    return;
  }
  const editor = await vscode.window.showTextDocument(uri, { viewColumn });
  const cells = cellsOfColumn(editor.document, line, session.outcome?.reading.dialect?.delimiter ?? ',');
  if (cells.length === 0) return inform(whereabouts);
  editor.selections = cells;
  editor.revealRange(cells[0], vscode.TextEditorRevealType.InCenter);
}

const MOST_CELLS = 1000;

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
