import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { writeWhole } from '../../analysis/export/write-whole';
import { Refusal } from '../../contract/notice';
import { folderOf, nameOf } from './uris';

/** Where dialogs start: beside the file, unless that is nowhere that can be written. */
export function folderNear(uri: vscode.Uri | undefined): vscode.Uri {
  if (uri && vscode.workspace.fs.isWritableFileSystem(uri.scheme)) return folderOf(uri);
  return vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
}

export async function askWhereToSave(title: string, near: vscode.Uri, name: string): Promise<vscode.Uri | undefined> {
  // A name may come from a class or a column, and so hold what no file's name can.
  const fileName = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-');
  return vscode.window.showSaveDialog({ title, defaultUri: vscode.Uri.joinPath(folderNear(near), fileName) });
}

/** Makes `target` of what `write` puts at the path that it is given: whole or not at all, and never over a source. */
export async function save<Value>(
  target: vscode.Uri,
  sources: vscode.Uri[],
  write: (temporaryPath: string) => Promise<Value>,
): Promise<Value> {
  if (target.scheme === 'file') {
    const paths = sources.filter(({ scheme }) => scheme === 'file').map(({ fsPath }) => fsPath);
    return writeWhole(target.fsPath, paths, write);
  }
  // A virtual file system does not say whether it tells upper case from lower.
  if (sources.some((source) => String(source).toLowerCase() === String(target).toLowerCase())) {
    throw new Refusal(`${nameOf(target)} is one of the files being read, so it was not replaced. Choose another name.`);
  }
  const folder = await mkdtemp(path.join(tmpdir(), 'lda-export-'));
  try {
    const temporaryPath = path.join(folder, 'export');
    const value = await write(temporaryPath);
    await vscode.workspace.fs.writeFile(target, await readFile(temporaryPath));
    return value;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
