import * as vscode from 'vscode';
import { activeFile, fileOf, tabsOf } from './tabs';
import { sameUri } from './uris';

/** Where an untitled table goes when it is closed unsaved, since its name passes on to the next one. */
export const DISCARDED_SCHEME = 'lda-discarded';

/** Save As closes the old tab within this time of saving the new file. */
const SAVE_AS_MS = 3000;

/** Calls back when a file or folder is renamed in the editor, or, with `copied`, saved under another name. */
export function onDidMove(moved: (from: vscode.Uri, to: vscode.Uri, copied: boolean) => void): vscode.Disposable {
  // Save As has no event. It saves a file that is not the active one, and then closes the active one's tab.
  let saving: { from: vscode.Uri; to: vscode.Uri; at: number } | undefined;
  const saved = (document: vscode.TextDocument): void => {
    const from = activeFile();
    const source = from && vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, from));
    if (!source || source === document) return;
    if (tabsOf(document.uri).length === 0 || source.getText() === document.getText())
      saving = { from, to: document.uri, at: Date.now() };
  };
  const closed = (uri: vscode.Uri): void => {
    const isUntitled = uri.scheme === 'untitled';
    const to = saving && sameUri(saving.from, uri) && Date.now() - saving.at < SAVE_AS_MS ? saving.to : undefined;
    if (to && (isUntitled || tabsOf(to).length > 0)) moved(uri, to, true);
    else if (isUntitled) moved(uri, uri.with({ scheme: DISCARDED_SCHEME }), true);
  };

  return vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(({ files }) =>
      files.forEach(({ oldUri, newUri }) => moved(oldUri, newUri, false)),
    ),
    vscode.workspace.onDidSaveTextDocument(saved),
    vscode.window.tabGroups.onDidChangeTabs((event) => {
      for (const uri of event.closed.map(fileOf)) if (uri && tabsOf(uri).length === 0) closed(uri);
    }),
  );
}
