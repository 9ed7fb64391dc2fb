import * as vscode from 'vscode';
import type { Refused, Remedy } from '../../contract/notice';

export interface PickItem<Value> extends vscode.QuickPickItem {
  value: Value;
}

/** A quick pick would turn "$(name)" in a user's label into an icon. */
export function literal(label: string): string {
  return label.replaceAll('$(', '\\$(');
}

export async function pick<Value>(
  title: string,
  choices: PickItem<Value>[],
  token?: vscode.CancellationToken,
): Promise<Value | undefined> {
  // A panel that is still loading may take the focus.
  return (await vscode.window.showQuickPick(choices, { title, ignoreFocusOut: true }, token))?.value;
}

/** Puts a refusal's question to the user, if it has one. */
export async function askRemedy(refused: Refused, token?: vscode.CancellationToken): Promise<Remedy | undefined> {
  if (!refused.question || !refused.remedies) return undefined;
  const choices = refused.remedies.map((remedy) => ({ label: literal(remedy.title), value: remedy }));
  return pick(refused.question, choices, token);
}
