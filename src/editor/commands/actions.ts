import * as vscode from 'vscode';
import type { Action } from '../../contract/messages';
import type { EditorSession } from '../runner';
import type { Workbench } from '../workbench';
import { findBestModel } from './analyze';
import { classify } from './classify';
import { copySummaryQuery, exportCode, exportReport, exportRows, saveAnalysis, saveModel } from './export';
import { chooseFile } from './questions';

export type SessionCommand = (session: EditorSession, workbench: Workbench) => unknown;

/** What the panel's buttons do. Several are commands in the palette too. */
export const ACTIONS: Record<Action, SessionCommand> = {
  rerun: (session) => session.run(),
  cancel: (session) => session.cancel(),
  chooseLabelsFile: (session) => chooseFile(session, 'labels'),
  clearLabelsFile: (session) => session.run({ labels: undefined }),
  chooseTestFile: (session) => chooseFile(session, 'test'),
  chooseTestLabels: (session) => chooseFile(session, 'testLabels'),
  clearTestFile: (session) => session.run({ test: undefined, testLabels: undefined }),
  clearTestLabels: (session) => session.run({ testLabels: undefined }),
  findBestModel,
  showWeights: async (session, { output }) =>
    output.showTable(await session.current(), session.title, ['fisher', 'canonical', 'leading']),
  showProblems: () => vscode.commands.executeCommand('workbench.actions.view.problems'),
  saveAnalysis,
  saveModel,
  classify: (session, workbench) => classify(workbench, session),
  exportRows,
  exportReport,
  exportCode,
  copySummaryQuery,
};
