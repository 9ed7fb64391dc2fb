import * as vscode from 'vscode';
import { grouped } from '../../contract/phrases';
import type { Place } from '../../contract/reading';
import type { Case } from '../../contract/views';
import { tabsOf } from '../files/tabs';
import { nameOf } from '../files/uris';
import { inform } from '../prompts/notify';
import type { EditorSession } from '../runner';
import type { Edits } from './edits';

const MOST_CELLS = 1000;

/** A panel, as far as it bears on where a row is shown. */
export interface Origin {
  session: EditorSession;
  edits: Edits;
  view: vscode.WebviewPanel;
}

export function rowsAreLines({ result }: EditorSession): boolean {
  return result !== null && result.reading.hasLines && !result.reading.transposed;
}

/** Where the file already has a tab, or else any column that leaves the panel in sight. */
function columnFor(file: vscode.Uri, panel: vscode.WebviewPanel): vscode.ViewColumn {
  const groups = [...tabsOf(file).map(({ group }) => group), ...vscode.window.tabGroups.all];
  return groups.find(({ viewColumn }) => viewColumn !== panel.viewColumn)?.viewColumn ?? vscode.ViewColumn.Beside;
}

export async function revealPlace({ session, edits, view }: Origin, place: Place): Promise<void> {
  const { line = 1, characters: [start, end] = [0, 0] } = place;
  const file = session.runner.sources[place.file ?? 0];
  if ((session.result?.reading ?? session.refused?.setup)?.hasLines === false)
    return inform(`That is row ${grouped(line)} of ${nameOf(file)}.`);
  const now = await edits.lineNow(file, line);
  if (now === null)
    return inform(
      `That was line ${grouped(line)} of ${nameOf(file)}, which has changed since. Run the analysis again.`,
    );
  const selection = new vscode.Range(now - 1, start, now - 1, end);
  // Unlike showTextDocument, this command also opens files that are too large for extensions to see.
  await vscode.commands.executeCommand('vscode.open', file, { viewColumn: columnFor(file, view), selection });
}

/** Shows a case's line, or its cells where samples are columns. */
export async function revealCase(origin: Origin, { file, line }: Pick<Case, 'file' | 'line'>): Promise<void> {
  const { session, view } = origin;
  const reading = session.result?.reading;
  if (!reading?.transposed) return revealPlace(origin, { file, line });

  const uri = session.runner.sources[file];
  // Edits may have moved the columns. A file that is too large or is no text cannot be opened.
  const document = !session.stale && (await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined));
  const cells = document && reading.dialect ? cellsOfColumn(document, line, reading.dialect.delimiter) : [];
  if (cells.length === 0)
    return inform(`That ${session.stale ? 'was' : 'is'} column ${grouped(line)} of ${nameOf(uri)}.`);
  const editor = await vscode.window.showTextDocument(uri, { viewColumn: columnFor(uri, view) });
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
