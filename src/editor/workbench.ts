import * as vscode from 'vscode';
import { Analyses } from './analyses/analyses';
import { ChoiceMemory } from './analyses/memory';
import { Session } from './analyses/session';
import { dependenciesOf, type Subject } from './analyses/subject';
import { onDidMove } from './files/moves';
import { activeFile } from './files/tabs';
import { uriOf } from './files/uris';
import { Output } from './output';
import type { PanelActions } from './panel/panel';
import { Panels } from './panel/panels';
import { listProblems } from './panel/problems';
import { EditorRunner, type EditorSession } from './runner';
import { setting } from './settings';

/** Samples open with their defaults, and the name of an untitled table passes on to the next one. */
const UNREMEMBERED = /^(untitled|lda-sample|lda-discarded):/;

/** Joins the open analyses of one window to its files, its panels and its output channel. */
export class Workbench {
  readonly output = new Output();
  readonly analyses: Analyses<EditorSession>;
  readonly panels: Panels;

  constructor(
    readonly context: vscode.ExtensionContext,
    actions: PanelActions,
  ) {
    const store = context.workspaceState;
    const memory = new ChoiceMemory(store, (uri) => setting('rememberChoices') && !UNREMEMBERED.test(uri));
    this.analyses = new Analyses(store, memory, (subject) => this.createSession(subject));
    this.panels = new Panels(this.analyses, context.extensionUri, actions);
    context.subscriptions.push(
      this.output,
      this.panels,
      onDidMove((from, to, copied) => this.analyses.move(String(from), String(to), { copied })),
      vscode.window.onDidChangeActiveTextEditor(() => this.resume()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('lda.showSteps'))
          for (const session of this.analyses.all.filter(({ result }) => result)) void session.run();
      }),
    );
    this.resume();
  }

  /** The open analysis of the active panel or file. */
  get active(): EditorSession | undefined {
    const file = activeFile();
    return file ? this.analyses.ofFile(String(file)) : this.panels.active;
  }

  /** Every file that an export must leave alone. */
  protectedFiles(sessions = this.analyses.all): vscode.Uri[] {
    return sessions.flatMap(({ subject, runner }) => [...dependenciesOf(subject).map(uriOf), ...runner.sources]);
  }

  /** Shows the files' panel and starts its run. Without `options`, the choices last made for the files apply. */
  open(what: Subject | Pick<Subject, 'files'>): EditorSession {
    const session = this.analyses.open(what);
    this.panels.show(session);
    return session;
  }

  /** Brings a session's panel to the front, and runs it again with these changes. */
  show(session: EditorSession, changes?: Partial<Subject>): EditorSession {
    this.panels.show(session);
    void session.run(changes, { inherited: !changes });
    return session;
  }

  /** After a reload, a file's problems come back with it, though its panel be hidden. */
  private resume(): void {
    const { active } = this;
    if (active && !active.started) void active.run();
  }

  private createSession(subject: Subject): EditorSession {
    const session: EditorSession = new Session(subject, new EditorRunner());
    listProblems(session);
    session.on('end', () => this.output.write(session.result?.text ?? `${session.refused?.message}\n`));
    return session;
  }
}
