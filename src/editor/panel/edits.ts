import * as vscode from 'vscode';
import { lineAfter, type LineEdit } from '../analyses/moved-lines';
import { dependenciesOf, isWithin } from '../analyses/subject';
import type { EditorSession } from '../runner';

/** The edits of a session's files since the result on show was read, to find its lines where they are now. */
export class Edits implements vscode.Disposable {
  /** Null stands for a change of which nothing is known. */
  private edits: { uri: string; edit: LineEdit | null }[] = [];
  /** Those that the run in hand has read. */
  private read = new Set<unknown>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly session: EditorSession) {
    session.on('read', () => (this.read = new Set(this.edits)));
    session.on('end', () => (this.edits = this.edits.filter((each) => !this.read.has(each))));
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        for (const { range, text } of contentChanges)
          this.note(document, { start: range.start, end: range.end, breaks: text.split('\n').length - 1 });
      }),
      vscode.workspace.onDidOpenTextDocument((document) => session.stale && this.note(document, null)),
    );
  }

  /** Where a line of the result, counted from 1, is now: null if it is gone, or if the file changed unseen. */
  async lineNow(file: vscode.Uri, line: number): Promise<number | null> {
    const place = this.placeOf(file);
    if (place && !this.session.running && !(await this.session.hasChanged(place))) return line;
    const edits = this.edits.filter(({ uri }) => uri === String(file)).map(({ edit }) => edit);
    const isOpen = vscode.workspace.textDocuments.some(({ uri }) => String(uri) === String(file));
    if (edits.length === 0) return isOpen || this.session.running ? line : null;
    const moved = isOpen && edits.every((edit) => edit !== null) ? lineAfter(edits, line - 1) : null;
    return moved === null ? null : moved + 1;
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private placeOf(file: vscode.Uri): string | undefined {
    return dependenciesOf(this.session.subject).find((place) => isWithin(String(file), place));
  }

  private note({ uri }: vscode.TextDocument, edit: LineEdit | null): void {
    if (this.placeOf(uri)) this.edits.push({ uri: String(uri), edit });
  }
}
