import * as vscode from 'vscode';

/** As the manifest contributes them, defaults and all. */
interface Settings {
  rerunOnSave: boolean;
  rerunLimitMB: number;
  rememberChoices: boolean;
  showSteps: boolean;
}

export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  return vscode.workspace.getConfiguration('lda').get(name) as Settings[Name];
}
