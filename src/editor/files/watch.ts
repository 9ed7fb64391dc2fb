import * as vscode from 'vscode';
import { folderOf, sameUri } from './uris';

/** One save is several events. */
const QUIET_MS = 100;

/** Calls back once things are quiet after any of `uris` may have changed, in an editor or in its file system. */
export function watch(uris: vscode.Uri[], mayHaveChanged: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const touched = (uri: vscode.Uri): void => {
    if (!uris.some((watched) => sameUri(watched, uri))) return;
    clearTimeout(timer);
    timer = setTimeout(mayHaveChanged, QUIET_MS);
  };

  // Whole folders, because a file's name may read as a glob.
  const folders = new Map(
    uris.filter(({ scheme }) => scheme !== 'untitled').map((uri) => [String(folderOf(uri)), folderOf(uri)]),
  );
  const watchers = [...folders.values()].flatMap((folder) => {
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
    return [watcher, watcher.onDidChange(touched), watcher.onDidCreate(touched), watcher.onDidDelete(touched)];
  });
  return vscode.Disposable.from(
    ...watchers,
    vscode.workspace.onDidChangeTextDocument(({ document }) => touched(document.uri)),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => touched(uri)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => touched(uri)),
    { dispose: () => clearTimeout(timer) },
  );
}
