// Which analysis a command acts on. It never takes one that the user is not looking at without asking.
import * as vscode from 'vscode';
import { isModelFile, isSavedAnalysis } from '../../contract/file-names';
import { Refusal } from '../../contract/notice';
import { isAnalyzable } from '../files/data-files';
import { folderNear } from '../files/save';
import { readSaved } from '../files/saved';
import { inOrder, selectedPair } from '../files/selection';
import { activeFile } from '../files/tabs';
import { nameOf } from '../files/uris';
import { literal, pick, type PickItem } from '../prompts/pick';
import type { EditorSession } from '../runner';
import type { Workbench } from '../workbench';
import { askWhatIsUnclear } from './questions';

/** Starts the analysis of exactly these files and folders. */
async function startOn(workbench: Workbench, files: vscode.Uri[]): Promise<EditorSession> {
  const model = files.find(({ path }) => isModelFile(path));
  if (model) throw new Refusal(`${nameOf(model)} is a model. Use it with "LDA: Classify with Model".`);
  const saved = files.find(({ path }) => isSavedAnalysis(path));
  if (!saved) return workbench.open({ files: inOrder(files).map(String) });
  if (files.length > 1)
    throw new Refusal(`${nameOf(saved)} is a saved analysis and names its own files. Select it alone.`);
  return workbench.open(await readSaved(saved));
}

export async function startOnChosenFiles(workbench: Workbench): Promise<EditorSession | undefined> {
  const defaultUri = folderNear(activeFile());
  const chosen = await vscode.window.showOpenDialog({ title: 'Data to analyze', canSelectMany: true, defaultUri });
  return chosen && startOn(workbench, chosen);
}

/** Where neither data nor a panel is active. */
async function ask(workbench: Workbench): Promise<EditorSession | undefined> {
  const open = workbench.analyses.all.map((session): PickItem<EditorSession | null> => ({
    label: literal(session.title),
    description: 'open analysis',
    value: session,
  }));
  const chosen = open.length > 0 ? await pick('Which data?', [...open, { label: 'Browse…', value: null }]) : null;
  return chosen === null ? startOnChosenFiles(workbench) : chosen;
}

/**
 * Shows and runs the analysis that a command means. The Explorer's menu passes the clicked file and the selection, a
 * title bar its file and something else, and the palette nothing.
 */
export async function start(
  workbench: Workbench,
  clicked?: unknown,
  selection?: unknown,
): Promise<EditorSession | undefined> {
  const given = Array.isArray(selection) ? selection.filter((uri) => uri instanceof vscode.Uri) : [];
  if (given.length > 0) return startOn(workbench, given);
  const selected = clicked instanceof vscode.Uri ? undefined : await selectedPair();
  if (selected) return startOn(workbench, selected);

  const file = clicked instanceof vscode.Uri ? clicked : activeFile();
  const open = file ? workbench.analyses.ofFile(String(file)) : workbench.active;
  if (file && (!open || isSavedAnalysis(file.path))) return startOn(workbench, [file]);
  const session = open ?? (await ask(workbench));
  return session && (open || !session.running) ? workbench.show(session) : session;
}

/** The analysis of the active panel or data file, started if need be; else the one that the user picks. */
export async function targetOf(workbench: Workbench): Promise<EditorSession | undefined> {
  const { active } = workbench;
  if (active) return active;
  const file = activeFile();
  const isData = file && (file.scheme === 'untitled' || isAnalyzable(file.path));
  const session = await (isData ? startOn(workbench, [file]) : ask(workbench));
  if (session) await askWhatIsUnclear(session);
  return session;
}
