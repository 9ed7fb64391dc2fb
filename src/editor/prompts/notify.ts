import * as vscode from 'vscode';
import { Refusal } from '../../contract/notice';
import { openOnWindows } from '../files/open-on-windows';
import { nameOf } from '../files/uris';

/** A notification would turn "[x](command:y)" in a user's label into a link. A zero-width space keeps it text. */
export function unlinked(message: string): string {
  return message.replaceAll('](', ']\u200b(');
}

export function inform(message: string): void {
  void vscode.window.showInformationMessage(unlinked(message));
}

export function announceSaved(target: vscode.Uri, message = `Saved ${nameOf(target)}.`): void {
  void vscode.window.showInformationMessage(unlinked(message), 'Open').then((open) => {
    if (open) void reportingFailure(() => openSaved(target));
  });
}

/** A report opens in the browser, where there is one on this machine, and any other file in the editor. */
async function openSaved(target: vscode.Uri): Promise<unknown> {
  if (!/\.html$/i.test(target.path) || target.scheme !== 'file' || vscode.env.remoteName)
    return vscode.commands.executeCommand('vscode.open', target);
  const opened = await (process.platform === 'win32' ? openOnWindows(target.fsPath) : vscode.env.openExternal(target));
  return opened || vscode.commands.executeCommand('revealFileInOS', target);
}

/** A refusal's own words; anything else is a fault, and its stack goes to the developer console. */
export function messageOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  console.error(error);
  return `LDA Workbench could not finish: ${error instanceof Error ? error.message : String(error)}`;
}

function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** Runs what the user asked for, and tells them if it fails. */
export async function reportingFailure(task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (error) {
    if (!isCancellation(error)) void vscode.window.showErrorMessage(unlinked(messageOf(error)));
  }
}
