import { writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { Refusal } from '../../contract/notice';
import type { Engine } from '../../model/code/sql-dialect';
import { CODE_LANGUAGES, type CodeLanguage } from '../../model/export-code';
import { savedAnalysisText } from '../../model/saved-analysis';
import { askWhereToSave, save } from '../files/save';
import { nameOf, relativePath, stemOf } from '../files/uris';
import { announceSaved, inform } from '../prompts/notify';
import { pick } from '../prompts/pick';
import { withProgressIfSlow, type ProgressMonitor } from '../prompts/progress';
import type { Session } from '../session';
import type { Workbench } from '../workbench';

interface Export {
  title: string;
  /** The file name to suggest. */
  name: string;
  write(path: string, watch: ProgressMonitor, target: vscode.Uri): Promise<void>;
}

async function exportFile(session: Session, workbench: Workbench, { title, name, write }: Export): Promise<void> {
  const target = await askWhereToSave(title, session.files[0].uri, name);
  if (!target) return;
  // The panel may have been closed while the dialog was open.
  const sources = [...workbench.sourceUris, ...session.sources.map(({ uri }) => uri)];
  await withProgressIfSlow(`Writing ${nameOf(target)}`, (watch) =>
    save(target, sources, (path) => write(path, watch, target)),
  );
  announceSaved(target);
}

function named({ subject }: Session, ending: string): string {
  return stemOf(subject.saved ?? subject.files[0]) + ending;
}

/** A command that saves what one call of the open analysis writes. */
function exportOf(call: 'writeRows' | 'writeReport' | 'writeModel', title: string, ending: string) {
  return async (session: Session, workbench: Workbench): Promise<void> => {
    await session.finished();
    const write = (path: string, watch: ProgressMonitor): Promise<void> => session.analysis.call(call, [path], watch);
    await exportFile(session, workbench, { title, name: named(session, ending), write });
  };
}

export const exportRows = exportOf('writeRows', 'Export Rows', '.scores.csv');
export const exportReport = exportOf('writeReport', 'Export Report', '.report.html');
export const saveModel = exportOf('writeModel', 'Save Model', '.lda-model.json');

export async function exportCode(session: Session, workbench: Workbench): Promise<void> {
  await session.finished();
  const choices = Object.entries(CODE_LANGUAGES).map(([key, { title }]) => ({
    label: title,
    value: key as CodeLanguage,
  }));
  const language = await pick('Export as Code', choices);
  if (!language) return;
  const [{ uri, name }] = session.files;
  await exportFile(session, workbench, {
    title: 'Export as Code',
    name: named(session, `_lda.${CODE_LANGUAGES[language].extension}`),
    write: (path, watch, target) =>
      session.analysis.call('writeCode', [path, language, relativePath(target, uri) ?? name], watch),
  });
}

export async function saveAnalysis(session: Session, workbench: Workbench): Promise<void> {
  const untitled = session.sources.find(({ uri }) => uri.scheme === 'untitled');
  if (untitled)
    throw new Refusal(`A saved analysis names its files. Save ${untitled.name} first, and analyze the saved file.`);

  const write = (path: string, _: ProgressMonitor, target: vscode.Uri): Promise<void> => {
    const pathTo = (uri: vscode.Uri): string => {
      const relative = relativePath(target, uri);
      if (relative === undefined) throw new Refusal(`Save the analysis on the file system that holds ${nameOf(uri)}.`);
      return relative;
    };
    const { files, choices } = session.subject;
    // Whoever runs it may not have the file open in the right encoding.
    const options = { ...choices.options, encoding: choices.options.encoding ?? session.files[0].encoding };
    return writeFile(
      path,
      savedAnalysisText({ files: files.map(pathTo), test: choices.test && pathTo(choices.test), options }),
    );
  };
  await exportFile(session, workbench, { title: 'Save Analysis', name: named(session, '.lda.json'), write });
}

/** Saves a plot or a table that the panel drew. */
export function saveRendered(
  session: Session,
  workbench: Workbench,
  name: string,
  content: string | Uint8Array,
): Promise<void> {
  return exportFile(session, workbench, { title: 'Export', name, write: (path) => writeFile(path, content) });
}

export async function copySummaryQuery(session: Session): Promise<void> {
  await session.finished();
  const engine = await pick<Engine>('Engine', [
    { label: 'DuckDB', value: 'duckdb' },
    { label: 'Spark SQL', value: 'spark' },
  ]);
  if (!engine) return;
  await vscode.env.clipboard.writeText(await session.analysis.call('summaryQuery', [engine]));
  inform('Copied the query. Run it where the data lives, save its result as CSV, and analyze that file.');
}
