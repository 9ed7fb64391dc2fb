import * as vscode from 'vscode';
import type { Action, FromPanel, Question, Questions, ToPanel } from '../../contract/messages';
import { messageOf, reportingFailure } from '../prompts/notify';
import type { Session } from '../session';
import { storeSubject } from '../subject';
import { Marks } from './marks';
import { listProblems } from './problems';
import { revealCase, revealPlace } from './reveal';

/** What a panel's buttons do beyond its own session. */
export interface PanelActions {
  act(action: Action, session: Session): unknown;
  saveRendered(session: Session, name: string, content: string | Uint8Array): unknown;
}

/** The editor's end of the conversation with one webview. Closing the webview ends the session. */
export class Panel {
  private readonly marks: Marks;
  private page = new AbortController();
  private ready = false;
  private closed = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    readonly session: Session,
    private readonly actions: PanelActions,
  ) {
    this.marks = new Marks(session);
    const owned = [
      this.marks,
      listProblems(session),
      session.onDidChange(() => this.sendStatus()),
      session.onDidProgress((progress) => this.send({ type: 'progress', progress })),
      session.onDidEnd(() => this.sendResult()),
      view.webview.onDidReceiveMessage((message: FromPanel) => reportingFailure(() => this.receive(message))),
      session,
    ];
    view.onDidDispose(() => {
      this.closed = true;
      vscode.Disposable.from(...owned).dispose();
    });
  }

  private async receive(message: FromPanel): Promise<unknown> {
    const { session } = this;
    switch (message.type) {
      case 'ready':
        this.ready = true;
        this.sendStatus();
        return this.sendResult();
      case 'options':
        return session.run({ ...session.subject.choices, options: message.options });
      case 'action':
        return this.actions.act(message.action, session);
      case 'reveal':
        return revealCase(session, message, this.view.viewColumn);
      case 'revealPlace':
        return revealPlace(session, message.place, this.view.viewColumn);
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
      const value: ReturnType<Questions[keyof Questions]> = await this.session.analysis.call(name, args, { signal });
      this.send({ type: 'answer', id, value });
    } catch (error) {
      if (!this.closed) this.send({ type: 'failed', id, message: signal.aborted ? '' : messageOf(error) });
    }
  }

  private sendStatus(): void {
    const { files, test, subject, running, cancelled, stale, refused } = this.session;
    this.send({
      type: 'status',
      status: {
        files: files.map(({ name }) => name),
        testFile: test?.name ?? null,
        options: subject.choices.options,
        running,
        cancelled,
        stale,
        marksMisclassified: this.marks.on,
        refused,
        restore: storeSubject(subject),
      },
    });
  }

  private sendResult(): void {
    const { rendered } = this.session;
    if (rendered) this.send({ type: 'result', json: rendered.json });
  }

  private send(message: ToPanel): void {
    if (this.ready && !this.closed) void this.view.webview.postMessage(message);
  }
}
