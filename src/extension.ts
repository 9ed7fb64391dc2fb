import * as vscode from 'vscode';
import { ACTIONS, type SessionCommand } from './editor/commands/actions';
import { analyze, analyzeChosenFiles, compareMethods } from './editor/commands/analyze';
import { analyzeWithOptions } from './editor/commands/analyze-with-options';
import { classify } from './editor/commands/classify';
import { saveRendered } from './editor/commands/export';
import { openSample } from './editor/commands/open-sample';
import { targetOf } from './editor/commands/target';
import { serveSamples } from './editor/files/samples';
import { reportingFailure } from './editor/prompts/notify';
import { Workbench } from './editor/workbench';

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(serveSamples());
  const workbench: Workbench = new Workbench(context, {
    act: (action, session) => ACTIONS[action](session, workbench),
    saveRendered: (session, name, content) => saveRendered(session, workbench, name, content),
  });

  const onTarget = (command: SessionCommand) => async (): Promise<unknown> => {
    const session = await targetOf(workbench);
    return session && command(session, workbench);
  };
  const afterAnalyzing = (command: SessionCommand) => async (): Promise<unknown> => {
    const session = await analyze(workbench);
    return session?.result && !session.cancelled && command(session, workbench);
  };
  const manual = vscode.Uri.joinPath(context.extensionUri, 'docs', 'editor.md');

  const commands: Record<string, (...args: unknown[]) => unknown> = {
    'lda.analyze': (...args) => analyze(workbench, ...args),
    // The same under the title "LDA: Analyze": a context menu does not show a command's category.
    'lda.analyzeSelection': (...args) => analyze(workbench, ...args),
    'lda.analyzeFiles': () => analyzeChosenFiles(workbench),
    'lda.analyzeWithOptions': (...args) => analyzeWithOptions(workbench, ...args),
    'lda.openSample': () => openSample(workbench),
    'lda.openManual': () => vscode.commands.executeCommand('markdown.showPreview', manual),
    'lda.classify': () => classify(workbench),
    'lda.compareMethods': afterAnalyzing(compareMethods),
    'lda.findBestModel': afterAnalyzing(ACTIONS.findBestModel),
    'lda.showWeights': onTarget(ACTIONS.showWeights),
    'lda.saveAnalysis': onTarget(ACTIONS.saveAnalysis),
    'lda.saveModel': onTarget(ACTIONS.saveModel),
    'lda.exportRows': onTarget(ACTIONS.exportRows),
    'lda.exportReport': onTarget(ACTIONS.exportReport),
    'lda.exportCode': onTarget(ACTIONS.exportCode),
    'lda.copySummaryQuery': onTarget(ACTIONS.copySummaryQuery),
  };

  context.subscriptions.push(
    ...Object.entries(commands).map(([id, command]) =>
      vscode.commands.registerCommand(id, (...args) => reportingFailure(() => command(...args))),
    ),
  );
}
