import * as vscode from 'vscode';
import { activeFile } from './files/active-file';
import { sameUri } from './files/uris';
import { Output } from './output';
import { loadPage } from './panel/page';
import { Panel, type PanelActions } from './panel/panel';
import { recallChoices, rememberChoices } from './remembered-choices';
import { Session } from './session';
import { keyOf, loadSubject, type Choices, type Subject } from './subject';

export const PANEL_TYPE = 'lda.analysis';

/** The open panels of one window, and the output channel that they share. */
export class Workbench implements vscode.WebviewPanelSerializer {
  /** The most recently used first. */
  private panels: Panel[] = [];
  readonly output = new Output();

  constructor(
    readonly context: vscode.ExtensionContext,
    private readonly actions: PanelActions,
  ) {
    context.subscriptions.push(this.output);
  }

  get sessions(): Session[] {
    return this.panels.map(({ session }) => session);
  }

  /** The session that a command means: that of the active panel, else of the active file, else the last one used. */
  get current(): Session | undefined {
    const file = activeFile();
    const ofFile = ({ subject }: Session): boolean =>
      [...subject.files, subject.saved].some((uri) => uri && file && sameUri(uri, file));
    return this.sessions.find(ofFile) ?? this.sessions.at(0);
  }

  /** Every file that an export must leave alone. */
  get sourceUris(): vscode.Uri[] {
    return this.sessions.flatMap(({ sources }) => sources.map(({ uri }) => uri));
  }

  /** Shows the files' panel and starts its run. Without `choices`, those last made for the files apply. */
  open(what: Omit<Subject, 'choices'>, choices?: Choices): Session {
    const isFor = ({ session }: Panel): boolean =>
      keyOf(session.subject) === keyOf(what) && !session.files.some(({ isDiscarded }) => isDiscarded);
    const existing = this.panels.find(isFor);
    if (existing) return this.show(existing.session, choices);

    const viewColumn = this.panels.find(({ view }) => view.visible)?.view.viewColumn ?? vscode.ViewColumn.Beside;
    const view = vscode.window.createWebviewPanel(
      PANEL_TYPE,
      'LDA',
      { viewColumn, preserveFocus: true },
      { enableFindWidget: true },
    );
    const recalled = recallChoices(this.context.workspaceState, what.files);
    const { session } = this.attach(view, { ...what, choices: recalled ?? { options: {} } });
    void session.run(choices, { inherited: !choices });
    return session;
  }

  /** Brings a session's panel to the front and runs it again. */
  show(session: Session, choices?: Choices): Session {
    const panel = this.panels.find((open) => open.session === session);
    if (panel) {
      panel.view.reveal(panel.view.viewColumn, true);
      this.promote(panel);
    }
    void session.run(choices, { inherited: !choices });
    return session;
  }

  async deserializeWebviewPanel(view: vscode.WebviewPanel, state?: { restore?: unknown }): Promise<void> {
    const subject = loadSubject(state?.restore);
    if (subject) void this.attach(view, subject).session.run();
    else view.dispose();
  }

  private attach(view: vscode.WebviewPanel, subject: Subject): Panel {
    // The page loads while the thread starts.
    loadPage(view.webview, this.context.extensionUri);
    const session = new Session(subject);
    const panel = new Panel(view, session, this.actions);
    view.title = `LDA: ${session.title}`;
    view.iconPath = vscode.Uri.joinPath(this.context.extensionUri, 'media', 'icon.png');
    view.onDidChangeViewState(() => view.active && this.promote(panel));
    view.onDidDispose(() => (this.panels = this.panels.filter((other) => other !== panel)));
    session.onDidEnd(() => {
      this.output.write(session.rendered?.text ?? `${session.refused?.message}\n`);
      if (session.rendered) rememberChoices(this.context.workspaceState, session.subject);
    });
    this.promote(panel);
    return panel;
  }

  private promote(panel: Panel): void {
    this.panels = [panel, ...this.panels.filter((other) => other !== panel)];
  }
}
