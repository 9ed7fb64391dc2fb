import * as vscode from 'vscode';

/** The file of a tab. Unlike `activeTextEditor`, a tab is there for workbooks and very large files too. */
export function fileOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input as { uri?: unknown; modified?: unknown } | undefined;
  return [input?.uri, input?.modified].find((uri) => uri instanceof vscode.Uri);
}

export function activeFile(): vscode.Uri | undefined {
  return fileOf(vscode.window.tabGroups.activeTabGroup.activeTab);
}

/** The Explorer passes the clicked file and the selection; a title bar passes its file and something else. */
export function filesOfCommand(clicked: unknown, selection: unknown): vscode.Uri[] {
  const given = (Array.isArray(selection) && selection.length > 0 ? selection : [clicked]).filter(
    (uri) => uri instanceof vscode.Uri,
  );
  // The order of clicks must not make another analysis of the same files.
  return given.sort((first, second) => first.path.localeCompare(second.path, 'en', { numeric: true }));
}
