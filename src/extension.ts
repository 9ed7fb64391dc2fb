import * as vscode from 'vscode';
import { ACTIONS, type SessionCommand } from './editor/commands/actions';
import { analyze, compareMethods } from './editor/commands/analyze';
import { analyzeWithOptions } from './editor/commands/analyze-with-options';
import { classify } from './editor/commands/classify';
import { saveRendered } from './editor/commands/export';
import { openSample } from './editor/commands/open-sample';
import { reportingFailure } from './editor/prompts/notify';
import { PANEL_TYPE, Workbench } from './editor/workbench';

export function activate(context: vscode.ExtensionContext): void {
  const workbench: Workbench = new Workbench(context, {
    act: (action, session) => ACTIONS[action](session, workbench),
    saveRendered: (session, name, content) => saveRendered(session, workbench, name, content),
  });

  /** Where no analysis is open yet, the active file is analyzed first. */
  const onSession = (command: SessionCommand) => async (): Promise<unknown> => {
    const session = workbench.current ?? (await analyze(workbench));
    return session && command(session, workbench);
  };

  const commands: Record<string, (...args: unknown[]) => Promise<unknown>> = {
    'lda.analyze': (...args) => analyze(workbench, ...args),
    // The same under the title "LDA: Analyze": a context menu does not show a command's category.
    'lda.analyzeSelection': (...args) => analyze(workbench, ...args),
    'lda.analyzeWithOptions': (...args) => analyzeWithOptions(workbench, ...args),
    'lda.openSample': () => openSample(workbench),
    'lda.classify': () => classify(workbench),
    'lda.compareMethods': () => compareMethods(workbench),
    'lda.showWeights': onSession(ACTIONS.showWeights),
    'lda.saveAnalysis': onSession(ACTIONS.saveAnalysis),
    'lda.saveModel': onSession(ACTIONS.saveModel),
    'lda.exportRows': onSession(ACTIONS.exportRows),
    'lda.exportReport': onSession(ACTIONS.exportReport),
    'lda.exportCode': onSession(ACTIONS.exportCode),
    'lda.copySummaryQuery': onSession(ACTIONS.copySummaryQuery),
  };

  context.subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, workbench),
    ...Object.entries(commands).map(([id, command]) =>
      vscode.commands.registerCommand(id, (...args) => reportingFailure(() => command(...args))),
    ),
  );
}
