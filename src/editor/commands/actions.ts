import * as vscode from 'vscode';
import type { Action } from '../../contract/messages';
import type { Session } from '../session';
import type { Workbench } from '../workbench';
import { chooseTestFile } from './analyze';
import { classify } from './classify';
import { copySummaryQuery, exportCode, exportReport, exportRows, saveAnalysis, saveModel } from './export';

export type SessionCommand = (session: Session, workbench: Workbench) => unknown;

/** What the panel's buttons do. Several are commands in the palette too. */
export const ACTIONS: Record<Action, SessionCommand> = {
  rerun: (session) => session.run(),
  cancel: (session) => session.cancel(),
  chooseTestFile,
  clearTestFile: (session) => session.run({ options: session.subject.choices.options }),
  showWeights: async (session, workbench) => workbench.output.showTable(await session.finished(), 'canonical'),
  showProblems: () => vscode.commands.executeCommand('workbench.actions.view.problems'),
  saveAnalysis,
  saveModel,
  classify: (session, workbench) => classify(workbench, session),
  exportRows,
  exportReport,
  exportCode,
  copySummaryQuery,
};
