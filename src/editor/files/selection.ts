import * as vscode from 'vscode';
import { allTabs } from './tabs';

/** The order of clicks must not make another analysis of the same files. */
export function inOrder(uris: vscode.Uri[]): vscode.Uri[] {
  return uris.toSorted((first, second) => first.path.localeCompare(second.path, 'en', { numeric: true }));
}

/**
 * The two files selected in the Explorer, if it has the focus. No API gives its selection to a command run from the
 * palette. "Compare Selected" opens a tab that names a pair, and does nothing for any other number. "Copy Path" would
 * tell more, but would cost the user their clipboard at every run.
 */
export async function selectedPair(): Promise<vscode.Uri[] | undefined> {
  const before = new Set(allTabs());
  const nothingSelected = await vscode.commands.executeCommand('compareSelected').then(undefined, () => true);
  if (nothingSelected === true) return undefined;
  // For binary files VS Code swaps the new tab for another, and for a while calls neither the active one.
  const opened = allTabs().find((tab) => !before.has(tab) && tab.input instanceof vscode.TabInputTextDiff);
  const input = (opened ?? vscode.window.tabGroups.activeTabGroup.activeTab)?.input;
  if (!(input instanceof vscode.TabInputTextDiff)) return undefined;
  if (opened) await vscode.commands.executeCommand('workbench.action.closeActiveEditor');
  return [input.original, input.modified];
}
