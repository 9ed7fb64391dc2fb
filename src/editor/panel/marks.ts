import * as vscode from 'vscode';
import { grouped } from '../../contract/phrases';
import type { Case } from '../../contract/views';
import { sameUri } from '../files/uris';
import { inform } from '../prompts/notify';
import type { EditorSession } from '../runner';
import { rowsAreLines } from './reveal';

const MOST_MARKS = 5000;

/** Highlights a session's misclassified lines in the editors that show its files. */
export class Marks implements vscode.Disposable {
  on = false;
  private cases: Case[] = [];
  private readonly style = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('diffEditor.removedTextBackground'),
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.errorForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    after: {
      contentText: 'misclassified',
      margin: '0 0 0 2em',
      color: new vscode.ThemeColor('editorCodeLens.foreground'),
    },
  });
  private readonly listener = vscode.window.onDidChangeVisibleTextEditors(() => this.draw());

  constructor(private readonly session: EditorSession) {
    // A failure here, such as a file that changed again, is the next run's to report.
    session.on('end', () => void this.refresh().catch(() => this.draw()));
    session.on('change', () => this.draw());
  }

  async toggle(on: boolean): Promise<void> {
    const { result, title } = this.session;
    this.on = on && result !== null && rowsAreLines(this.session);
    if (on && result && !this.on) inform(`The rows of ${title} are not lines of text, so they cannot be marked.`);
    const total = await this.refresh();
    if (total > MOST_MARKS)
      inform(`The first ${grouped(MOST_MARKS)} of ${grouped(total)} misclassified lines are marked.`);
  }

  dispose(): void {
    this.on = false;
    vscode.Disposable.from(this.style, this.listener).dispose();
  }

  /** Returns how many rows are misclassified, marked or not. */
  private async refresh(): Promise<number> {
    this.cases = [];
    const query = { filter: { only: 'misclassified' as const }, offset: 0, limit: MOST_MARKS };
    const page =
      this.on && rowsAreLines(this.session)
        ? await this.session.runner.analysis.call('cases', [query], { signal: this.session.untilNextRun })
        : undefined;
    this.cases = (this.on && page?.cases) || [];
    this.draw();
    return page?.total ?? 0;
  }

  private draw(): void {
    // After an edit the lines have moved. Marks already drawn move with them; new ones would be wrong.
    if (this.on && (this.session.stale || this.session.running)) return;
    const names = this.session.result?.classNames ?? [];
    for (const editor of vscode.window.visibleTextEditors) {
      const file = this.session.runner.sources.findIndex((uri) => sameUri(uri, editor.document.uri));
      const marks = this.cases
        .filter((row) => row.file === file && row.line <= editor.document.lineCount)
        .map((row) => ({
          range: editor.document.lineAt(row.line - 1).range,
          hoverMessage: new vscode.MarkdownString().appendText(
            `"${names[row.class]}", classified as "${names[row.predicted]}"`,
          ),
        }));
      if (file >= 0) editor.setDecorations(this.style, marks);
    }
  }
}
