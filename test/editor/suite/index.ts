import * as vscode from 'vscode';
import { CASES } from './cases';

/** What VS Code calls to run the suite. It fails by rejecting. */
export async function run() {
  const failed: string[] = [];
  for (const [behaviour, check] of Object.entries(CASES)) {
    try {
      await check();
      console.log(`ok: ${behaviour}`);
    } catch (error) {
      console.log(`FAILED: ${behaviour}\n${(error as Error).stack}`);
      failed.push(behaviour);
    }
    await vscode.commands.executeCommand('workbench.action.files.saveFiles');
    await vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs));
  }
  if (failed.length > 0) throw new Error(`Failed: ${failed.join('; ')}`);
}
