import * as vscode from 'vscode';

/** The file of a tab. Unlike `activeTextEditor`, a tab is there for workbooks and very large files too. */
export function fileOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input as { uri?: unknown; modified?: unknown } | undefined;
  return [input?.uri, input?.modified].find((uri) => uri instanceof vscode.Uri);
}

export function activeFile(): vscode.Uri | undefined {
  return fileOf(vscode.window.tabGroups.activeTabGroup.activeTab);
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter((tab) => String(fileOf(tab)) === String(uri));
}
