import * as vscode from 'vscode';
import type { Analyses } from '../analyses/analyses';
import { belongsTo, loadSubject } from '../analyses/subject';
import { allTabs, fileOf } from '../files/tabs';
import type { EditorSession } from '../runner';
import { loadPage } from './page';
import { Panel, type PanelActions } from './panel';

const PANEL_TYPE = 'lda.analysis';

const labelOf = ({ title }: EditorSession): string => `LDA: ${title}`;

function tabLabelled(label: string | undefined): vscode.Tab | undefined {
  return allTabs().find(
    (tab) =>
      tab.label === label && tab.input instanceof vscode.TabInputWebview && tab.input.viewType.endsWith(PANEL_TYPE),
  );
}

/** Keeps one panel for each open analysis. Closing either closes the other. */
export class Panels implements vscode.Disposable {
  private readonly views = new Map<EditorSession, vscode.WebviewPanel>();
  /** After a reload, VS Code hands a panel over only once it is shown. Until then it is just a tab with this label. */
  private readonly hidden = new Map<EditorSession, string>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly analyses: Analyses<EditorSession>,
    private readonly extension: vscode.Uri,
    private readonly actions: PanelActions,
  ) {
    for (const session of analyses.all) {
      this.hidden.set(session, labelOf(session));
      // A tab's label cannot be changed, so a panel takes its place.
      session.on(
        'change',
        () => this.hidden.has(session) && this.hidden.get(session) !== labelOf(session) && this.show(session),
      );
      session.on('dispose', () => this.closeHiddenTab(session));
    }
    this.forgetClosedTabs();
    this.listeners = vscode.Disposable.from(
      vscode.window.tabGroups.onDidChangeTabs(() => this.forgetClosedTabs()),
      vscode.window.tabGroups.onDidChangeTabGroups(() => this.forgetClosedTabs()),
      vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
        deserializeWebviewPanel: async (view, state?: { restore?: unknown }) => this.restore(view, state?.restore),
      }),
    );
  }

  get active(): EditorSession | undefined {
    return [...this.views].find(([, view]) => view.active)?.[0];
  }

  /** Brings a session's panel to the front, beside its data and never over it. */
  show(session: EditorSession): void {
    const view = this.views.get(session);
    const usual =
      view?.viewColumn ??
      tabLabelled(this.hidden.get(session))?.group.viewColumn ??
      [...this.views.values()].find(({ visible }) => visible)?.viewColumn;
    const covered = fileOf(vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === usual)?.activeTab);
    const viewColumn =
      !usual || (covered && belongsTo(String(covered), session.subject)) ? vscode.ViewColumn.Beside : usual;
    if (view) {
      view.reveal(viewColumn, true);
    } else {
      const place = { viewColumn, preserveFocus: true };
      // The new panel comes first: a group closes with its last tab.
      const created = vscode.window.createWebviewPanel(PANEL_TYPE, 'LDA', place, { enableFindWidget: true });
      this.closeHiddenTab(session);
      this.attach(created, session);
    }
    this.analyses.use(session);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private restore(view: vscode.WebviewPanel, stored: unknown): void {
    // The workspace's state is the fresher: a hidden page hears of no change.
    const listed = [...this.hidden].find(([, label]) => label === view.title)?.[0];
    const subject = listed?.subject ?? loadSubject(stored);
    const session = subject && (this.analyses.find(subject) ?? this.analyses.add(subject));
    if (!session || this.views.has(session)) return void view.dispose();
    this.hidden.delete(session);
    this.attach(view, session);
    if (!session.started) void session.run();
  }

  private attach(view: vscode.WebviewPanel, session: EditorSession): void {
    this.views.set(session, view);
    loadPage(view.webview, this.extension);
    new Panel(view, session, this.actions);
    view.title = labelOf(session);
    view.iconPath = vscode.Uri.joinPath(this.extension, 'media', 'icon.png');
    session.on('change', () => (view.title = labelOf(session)));
    session.on('dispose', () => this.views.delete(session) && view.dispose());
    view.onDidChangeViewState(() => view.active && this.analyses.use(session));
    view.onDidDispose(() => this.views.delete(session) && session.dispose());
  }

  private closeHiddenTab(session: EditorSession): void {
    const tab = tabLabelled(this.hidden.get(session));
    this.hidden.delete(session);
    if (tab) void vscode.window.tabGroups.close(tab, true);
  }

  private forgetClosedTabs(): void {
    const closed = [...this.hidden].filter(([, label]) => !tabLabelled(label)).map(([session]) => session);
    for (const session of closed) this.hidden.delete(session);
    for (const session of closed) session.dispose();
  }
}
