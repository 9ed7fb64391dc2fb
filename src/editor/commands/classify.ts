import * as vscode from 'vscode';
import type { ClassifyRequest } from '../../contract/analysis';
import { isModelFile, isSavedAnalysis } from '../../contract/file-names';
import { Refusal } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import type { ReadingOptions } from '../../contract/reading-options';
import { Session } from '../analyses/session';
import { askWhereToSave, folderNear, save } from '../files/save';
import { SourceFile } from '../files/source-file';
import { activeFile, allTabs, fileOf } from '../files/tabs';
import { nameOf, stemOf, uriOf } from '../files/uris';
import { announceSaved } from '../prompts/notify';
import { askRemedy, literal, pick, type PickItem } from '../prompts/pick';
import { withProgressIfSlow } from '../prompts/progress';
import type { EditorSession } from '../runner';
import type { RenderedClassification } from '../thread/calls';
import { openAnalysis } from '../thread/open';
import type { Workbench } from '../workbench';

const MOST_MODELS_OFFERED = 50;

/** Classifies a file's rows with an open analysis's model or a saved one, and shows where they went. */
export async function classify(workbench: Workbench, given?: EditorSession): Promise<void> {
  const origin = given ?? (await chooseModel(workbench));
  if (!origin) return;
  const near = origin instanceof Session ? uriOf(origin.subject.files[0]) : origin;
  const model = { name: nameOf(near), text: await modelText(origin) };
  const file = await chooseRows(near);
  const target = file && (await askWhereToSave('Save Classified Rows', file, `${stemOf(file)}.classified.csv`));
  if (!file || !target) return;

  const classified = await classifyInto(target, model, new SourceFile(file), [
    file,
    near,
    ...workbench.protectedFiles(),
  ]);
  if (!classified) return;
  void workbench.output.show(`${nameOf(file)}, classified into ${nameOf(target)}\n\n${classified.text}`);
  announceSaved(target, `Wrote ${counted(classified.rows, 'row')} to ${nameOf(target)}.`);
}

async function classifyInto(
  target: vscode.Uri,
  model: ClassifyRequest['model'],
  source: SourceFile,
  protectedFiles: vscode.Uri[],
): Promise<RenderedClassification | undefined> {
  // A thread of its own, so that the panels go on answering.
  const analysis = openAnalysis();
  const attempt = async (options: ReadingOptions): Promise<RenderedClassification | undefined> => {
    try {
      const request = { model, file: await source.input(undefined, options.encoding), options };
      return await withProgressIfSlow(`Classifying ${nameOf(source.uri)}`, (watch) =>
        save(target, protectedFiles, (path) => analysis.call('classify', [request, path], watch)),
      );
    } catch (error) {
      if (!(error instanceof Refusal && error.refused.question)) throw error;
      const remedy = await askRemedy(error.refused);
      return remedy && attempt({ ...options, ...remedy.options });
    }
  };
  return attempt({}).finally(() => analysis.dispose());
}

async function modelText(origin: EditorSession | vscode.Uri): Promise<string> {
  if (!(origin instanceof Session)) return new SourceFile(origin).text();
  await origin.current();
  return origin.runner.analysis.call('modelFile', []);
}

async function chooseModel(workbench: Workbench): Promise<EditorSession | vscode.Uri | undefined> {
  const active = activeFile();
  if (active && isModelFile(active.path)) return active;
  const open = workbench.analyses.all.filter(({ refused }) => !refused);
  const saved = await vscode.workspace.findFiles('**/*.lda-model.json', '**/node_modules/**', MOST_MODELS_OFFERED);
  const choices = [
    ...open.map((session) => ({ label: literal(session.title), description: 'open analysis', value: session })),
    ...saved.map(choiceOf),
  ];
  return pickOrBrowse<EditorSession | vscode.Uri>('Model', choices, active);
}

function chooseRows(near: vscode.Uri): Promise<vscode.Uri | undefined> {
  const open = [activeFile(), ...allTabs().map(fileOf)].filter((uri) => uri !== undefined);
  const tables = new Map(
    open.filter(({ path }) => !isModelFile(path) && !isSavedAnalysis(path)).map((uri) => [String(uri), uri]),
  );
  return pickOrBrowse('Rows to classify', [...tables.values()].map(choiceOf), near);
}

function choiceOf(uri: vscode.Uri): PickItem<vscode.Uri> {
  const path = vscode.workspace.asRelativePath(uri);
  return { label: literal(nameOf(uri)), description: path === nameOf(uri) ? undefined : literal(path), value: uri };
}

async function pickOrBrowse<Value>(
  title: string,
  choices: PickItem<Value>[],
  near?: vscode.Uri,
): Promise<Value | vscode.Uri | undefined> {
  const value =
    choices.length > 0 ? await pick<Value | null>(title, [...choices, { label: 'Browse…', value: null }]) : null;
  if (value !== null) return value;
  return (await vscode.window.showOpenDialog({ title, defaultUri: folderNear(near) }))?.[0];
}
