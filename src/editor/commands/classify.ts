import * as vscode from 'vscode';
import type { ClassifyRequest } from '../../contract/analysis';
import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/reading-options';
import { counted } from '../../contract/phrases';
import { activeFile, fileOf } from '../files/active-file';
import { askWhereToSave, folderNear, save } from '../files/save';
import { SourceFile } from '../files/source-file';
import { nameOf, stemOf } from '../files/uris';
import { announceSaved } from '../prompts/notify';
import { askRemedy, literal, pick, type PickItem } from '../prompts/pick';
import { withProgressIfSlow } from '../prompts/progress';
import { Session } from '../session';
import type { RenderedClassification } from '../thread/calls';
import { openAnalysis } from '../thread/open';
import type { Workbench } from '../workbench';

const MODEL_FILE = /\.lda-model\.json$/i;
const MOST_MODELS_OFFERED = 50;

/** Classifies a file's rows with an open analysis's model or a saved one, and shows where they went. */
export async function classify(workbench: Workbench, given?: Session): Promise<void> {
  const origin = given ?? (await chooseModel(workbench));
  if (!origin) return;
  const near = origin instanceof Session ? origin.files[0].uri : origin;
  const model = { name: nameOf(near), text: await modelText(origin) };
  const file = await chooseRows(near);
  const target = file && (await askWhereToSave('Save Classified Rows', file, `${stemOf(file)}.classified.csv`));
  if (!file || !target) return;

  const classified = await classifyInto(target, model, new SourceFile(file), [file, near, ...workbench.sourceUris]);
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
      const request = { model, file: await source.input(options.encoding), options };
      return await withProgressIfSlow(`Classifying ${source.name}`, (watch) =>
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

async function modelText(origin: Session | vscode.Uri): Promise<string> {
  if (!(origin instanceof Session)) return new SourceFile(origin).text();
  await origin.finished();
  return origin.analysis.call('modelFile', []);
}

async function chooseModel(workbench: Workbench): Promise<Session | vscode.Uri | undefined> {
  const active = activeFile();
  if (active && MODEL_FILE.test(active.path)) return active;
  const open = workbench.sessions.filter(({ rendered }) => rendered);
  const saved = await vscode.workspace.findFiles('**/*.lda-model.json', '**/node_modules/**', MOST_MODELS_OFFERED);
  const choices = [
    ...open.map((session) => ({ label: literal(session.title), description: 'open analysis', value: session })),
    ...saved.map(choiceOf),
  ];
  return pickOrBrowse<Session | vscode.Uri>('Model', choices, active);
}

function chooseRows(near: vscode.Uri): Promise<vscode.Uri | undefined> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const open = [activeFile(), ...tabs.map(fileOf)].filter((uri) => uri !== undefined);
  const tables = new Map(
    open.filter(({ path }) => !/\.lda(-model)?\.json$/i.test(path)).map((uri) => [String(uri), uri]),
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
