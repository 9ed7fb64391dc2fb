import * as vscode from 'vscode';
import { Refusal } from '../../contract/notice';
import { parseSavedAnalysis } from '../../model/saved-analysis';
import { activeFile, filesOfCommand } from '../files/active-file';
import { folderNear } from '../files/save';
import { SourceFile } from '../files/source-file';
import { nameOf, resolvePath } from '../files/uris';
import type { Session } from '../session';
import type { Workbench } from '../workbench';

/** Starts the analysis of a command's files, else of the active file, else of the active panel, else asks for files. */
export async function start(
  workbench: Workbench,
  clicked?: unknown,
  selection?: unknown,
): Promise<Session | undefined> {
  const given = filesOfCommand(clicked, selection);
  if (given.length > 0) return startOn(workbench, given);
  const file = activeFile();
  if (file) return startOn(workbench, [file]);
  const { current } = workbench;
  if (current) return workbench.show(current);

  const defaultUri = folderNear(undefined);
  const chosen = await vscode.window.showOpenDialog({ title: 'Data to analyze', canSelectMany: true, defaultUri });
  return chosen && startOn(workbench, chosen);
}

async function startOn(workbench: Workbench, files: vscode.Uri[]): Promise<Session> {
  const model = files.find((file) => /\.lda-model\.json$/i.test(file.path));
  if (model) throw new Refusal(`${nameOf(model)} is a model. Use it with "LDA: Classify with Model".`);
  const saved = files.find((file) => /\.lda\.json$/i.test(file.path));
  if (!saved) return workbench.open({ files });
  if (files.length > 1)
    throw new Refusal(`${nameOf(saved)} is a saved analysis and names its own files. Select it alone.`);

  const { files: names, test, options } = parseSavedAnalysis(nameOf(saved), await new SourceFile(saved).text());
  const choices = { options, test: test === undefined ? undefined : resolvePath(saved, test) };
  return workbench.open({ files: names.map((name) => resolvePath(saved, name)), saved }, choices);
}

export async function analyze(
  workbench: Workbench,
  clicked?: unknown,
  selection?: unknown,
): Promise<Session | undefined> {
  const session = await start(workbench, clicked, selection);
  await session?.askWhatIsUnclear();
  return session;
}

export async function compareMethods(workbench: Workbench): Promise<void> {
  const session = await analyze(workbench);
  if (!session?.rendered || session.cancelled) return;
  const { choices } = session.subject;
  // Methods are compared on held-out rows.
  const validation = choices.options.validation === 'none' ? 'auto' : choices.options.validation;
  workbench.show(session, { ...choices, options: { ...choices.options, validation, compare: true } });
  await session.idle();
  if (session.rendered && !session.cancelled) await workbench.output.showTable(session.rendered, 'comparison');
}

export async function chooseTestFile(session: Session): Promise<void> {
  const defaultUri = folderNear(session.files[0].uri);
  const [test] = (await vscode.window.showOpenDialog({ title: 'Labelled rows to test on', defaultUri })) ?? [];
  if (test) await session.run({ ...session.subject.choices, test });
}
