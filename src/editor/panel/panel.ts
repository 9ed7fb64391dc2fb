import * as vscode from 'vscode';
import type { Action, FromPanel, Question, Questions, ToPanel } from '../../contract/messages';
import { tailOf } from '../analyses/subject';
import { messageOf, reportingFailure } from '../prompts/notify';
import type { EditorSession } from '../runner';
import { Edits } from './edits';
import { Marks } from './marks';
import { revealCase, revealPlace } from './reveal';

/** What a panel's buttons do beyond its own session. */
export interface PanelActions {
  act(action: Action, session: EditorSession): unknown;
  saveRendered(session: EditorSession, name: string, content: string | Uint8Array): unknown;
}

/** The editor's end of the conversation with one webview. */
export class Panel {
  readonly edits: Edits;
  private readonly marks: Marks;
  private page = new AbortController();
  private preview: Uint8Array | null = null;
  private ready = false;
  private closed = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    readonly session: EditorSession,
    private readonly actions: PanelActions,
  ) {
    this.marks = new Marks(session);
    this.edits = new Edits(session);
    session.on('change', () => this.sendStatus());
    session.on('progress', ({ preview, ...progress }) => {
      this.send({ type: 'progress', progress });
      if (preview) this.show(preview);
    });
    session.on('end', () => this.show(null));
    const listener = view.webview.onDidReceiveMessage((message: FromPanel) =>
      reportingFailure(() => this.receive(message)),
    );
    session.on('dispose', () => {
      this.closed = true;
      vscode.Disposable.from(this.marks, this.edits, listener).dispose();
    });
  }

  private async receive(message: FromPanel): Promise<unknown> {
    const { session } = this;
    switch (message.type) {
      case 'ready':
        this.ready = true;
        this.sendStatus();
        return this.show(this.preview);
      case 'options':
        return session.run({ options: message.options });
      case 'action':
        return this.actions.act(message.action, session);
      case 'reveal':
        return revealCase(this, message);
      case 'revealPlace':
        return revealPlace(this, message.place);
      case 'markMisclassified':
        return this.marks.toggle(message.on).finally(() => this.sendStatus());
      case 'save':
        return this.actions.saveRendered(session, message.name, message.content);
      case 'copy':
        await vscode.env.clipboard.writeText(message.text);
        return vscode.window.setStatusBarMessage('Copied to the clipboard', 3000);
      case 'ask':
        return this.answer(message);
    }
  }

  private async answer({ id, name, args }: Question): Promise<void> {
    // There is one table of cases, so a new page makes the last one useless.
    if (name === 'cases') {
      this.page.abort();
      this.page = new AbortController();
    }
    const signal = AbortSignal.any([this.session.untilNextRun, ...(name === 'cases' ? [this.page.signal] : [])]);
    try {
      const value: ReturnType<Questions[keyof Questions]> = await this.session.runner.analysis.call(name, args, {
        signal,
      });
      this.send({ type: 'answer', id, value });
    } catch (error) {
      if (!this.closed) this.send({ type: 'failed', id, message: signal.aborted ? '' : messageOf(error) });
    }
  }

  private sendStatus(): void {
    const { subject, running, cancelled, stale, refused } = this.session;
    const [labelsFile, testFile, testLabelsFile] = [subject.labels, subject.test, subject.testLabels].map((uri) =>
      uri ? tailOf(uri) : null,
    );
    this.send({
      type: 'status',
      status: {
        files: subject.files.map((uri) => tailOf(uri)),
        labelsFile,
        testFile,
        testLabelsFile,
        options: subject.options,
        running,
        cancelled,
        preview: this.preview !== null,
        stale,
        marksMisclassified: this.marks.on,
        refused,
        restore: subject,
      },
    });
  }

  /** Sends a preview, or else the session's result. */
  private show(preview: Uint8Array | null): void {
    // The status says "preview" for as long as one is on show.
    const json = preview ?? this.session.result?.json;
    this.preview = preview;
    if (preview) this.sendStatus();
    if (json) this.send({ type: 'result', json });
  }

  private send(message: ToPanel): void {
    if (this.ready && !this.closed) void this.view.webview.postMessage(message);
  }
}
