import type * as vscode from 'vscode';
import { setting } from './settings';
import { keyOf, loadSubject, storeSubject, type Choices, type Subject } from './subject';

export function recallChoices(state: vscode.Memento, files: vscode.Uri[]): Choices | undefined {
  return setting('rememberChoices') ? loadSubject(state.get(keyOf({ files })))?.choices : undefined;
}

export function rememberChoices(state: vscode.Memento, subject: Subject): void {
  // A saved analysis has its own choices, and the name of an untitled table passes on to the next one.
  if (!setting('rememberChoices') || subject.saved || subject.files.some(({ scheme }) => scheme === 'untitled')) return;
  const { options, test } = subject.choices;
  void state.update(keyOf(subject), test || Object.keys(options).length > 0 ? storeSubject(subject) : undefined);
}
