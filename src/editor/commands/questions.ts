import * as vscode from 'vscode';
import type { Refused } from '../../contract/notice';
import { folderNear } from '../files/save';
import { inOrder } from '../files/selection';
import { uriOf } from '../files/uris';
import { literal, pick, type PickItem } from '../prompts/pick';
import type { EditorSession } from '../runner';

const FILE_TITLES = {
  labels: 'File that holds the classes',
  test: 'Labelled rows to test on',
  testLabels: "File that holds the test rows' classes",
};

/** Asks for a file, and runs with it. Returns whether one was chosen. */
export async function chooseFile(session: EditorSession, choice: keyof typeof FILE_TITLES): Promise<boolean> {
  const defaultUri = folderNear(uriOf(session.subject.files[0]));
  const [file] = (await vscode.window.showOpenDialog({ title: FILE_TITLES[choice], defaultUri })) ?? [];
  // Labels belong to the test file that they were chosen for.
  if (file) void session.run({ ...(choice === 'test' && { testLabels: undefined }), [choice]: String(file) });
  return file !== undefined;
}

/** One answer to a question. It starts a run, and returns false if the user left instead. */
type Answer = PickItem<() => Promise<boolean> | boolean>;

/** Asks for the other classes' files, and runs with them all. */
async function addFiles(session: EditorSession): Promise<boolean> {
  const own = session.subject.files.map(uriOf);
  const dialog = { title: 'Files of the other classes', canSelectMany: true, defaultUri: folderNear(own[0]) };
  const chosen = await vscode.window.showOpenDialog(dialog);
  if (chosen) void session.run({ files: [...new Set(inOrder([...own, ...chosen]).map(String))] });
  return chosen !== undefined;
}

function answersTo({ question, remedies = [], needsLabels }: Refused, session: EditorSession): Answer[] {
  const answers = (question ? remedies : []).map(({ title, options }): Answer => ({
    label: literal(title),
    value() {
      void session.run({ options: { ...session.subject.options, ...options } });
      return true;
    },
  }));
  if (!needsLabels || session.subject.labels) return answers;
  return [
    ...answers,
    { label: 'The classes are in another file…', value: () => chooseFile(session, 'labels') },
    { label: 'Each class has a file of its own…', value: () => addFiles(session) },
  ];
}

/** Asks the question that a refusal has, and any that follow, until the user or the panel settles them. */
export async function askWhatIsUnclear(session: EditorSession): Promise<void> {
  for (await session.idle(); session.refused && !session.cancelled; await session.idle()) {
    const answers = answersTo(session.refused, session);
    if (answers.length === 0) return;
    const overtaken = new vscode.CancellationTokenSource();
    session.untilNextRun.addEventListener('abort', () => overtaken.cancel());
    const answer = await pick(session.refused.question ?? 'Where are the classes?', answers, overtaken.token);
    if (!(await answer?.())) return;
  }
}
