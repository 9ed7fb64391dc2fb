import * as vscode from 'vscode';
import { isWithin } from '../analyses/subject';
import { fileOf } from './tabs';
import { folderOf } from './uris';

/** One save is several events. */
const QUIET_MS = 100;

/** Calls back once things are quiet after a file in `places` may have changed, in an editor or in its file system. */
export function watch(places: vscode.Uri[], folders: vscode.Uri[], mayHaveChanged: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const watched = places.map(String);
  const touched = (uri: vscode.Uri | undefined): void => {
    if (!uri || !watched.some((place) => isWithin(String(uri), place))) return;
    clearTimeout(timer);
    timer = setTimeout(mayHaveChanged, QUIET_MS);
  };

  // Whole folders, because a file's name may read as a glob.
  const parents = new Set(places.filter(({ path }) => path.startsWith('/')).map((uri) => String(folderOf(uri))));
  const patterns = [
    ...[...parents].map((parent) => new vscode.RelativePattern(vscode.Uri.parse(parent), '*')),
    ...folders.map((folder) => new vscode.RelativePattern(folder, '**')),
  ];
  const watchers = patterns.flatMap((pattern) => {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    return [watcher, watcher.onDidChange(touched), watcher.onDidCreate(touched), watcher.onDidDelete(touched)];
  });
  return vscode.Disposable.from(
    ...watchers,
    vscode.workspace.onDidChangeTextDocument(({ document }) => touched(document.uri)),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => touched(uri)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => touched(uri)),
    // Of a file too large for extensions to see, only the tab tells that it was edited.
    vscode.window.tabGroups.onDidChangeTabs(({ changed, closed }) =>
      [...changed, ...closed].map(fileOf).forEach(touched),
    ),
    { dispose: () => clearTimeout(timer) },
  );
}
