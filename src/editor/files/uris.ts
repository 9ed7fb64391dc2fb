import path from 'node:path';
import * as vscode from 'vscode';
import { asSample, onDisk } from './samples';

export const uriOf = (text: string): vscode.Uri => vscode.Uri.parse(text);

export function sameUri(first: vscode.Uri, second: vscode.Uri): boolean {
  return first.toString() === second.toString();
}

export function nameOf(uri: vscode.Uri): string {
  return path.posix.basename(uri.path);
}

/** "iris" for iris.csv, iris.csv.gz and iris.lda.json. */
export function stemOf(uri: vscode.Uri): string {
  return nameOf(uri).replace(/(?<=.)(\.lda)?\.[^.]+(\.gz)?$/i, '');
}

export function folderOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, '..');
}

/** How the file `from` names `target`, with forward slashes; undefined where they share no file system. */
export function relativePath(from: vscode.Uri, file: vscode.Uri): string | undefined {
  const target = onDisk(file);
  if (from.scheme !== target.scheme || from.authority !== target.authority) return undefined;
  if (from.scheme !== 'file') return path.posix.relative(folderOf(from).path, target.path);
  return path.relative(folderOf(from).fsPath, target.fsPath).replaceAll(path.sep, '/');
}

export function resolvePath(from: vscode.Uri, name: string): vscode.Uri {
  if (from.scheme === 'file') return asSample(vscode.Uri.file(path.resolve(folderOf(from).fsPath, name)));
  return from.with({ path: path.posix.resolve(folderOf(from).path, name) });
}

/** Undefined where there is no such file. */
export async function statOf(uri: vscode.Uri): Promise<vscode.FileStat | undefined> {
  return vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
}
