import { writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { BYTE_ORDER_MARK } from '../../analysis/export/sink';
import { isSavedAnalysis } from '../../contract/file-names';
import { Refusal } from '../../contract/notice';
import type { Engine } from '../../model/code/sql-dialect';
import { CODE_LANGUAGES, type CodeLanguage } from '../../model/export-code';
import { mapPaths, savedAnalysisText } from '../../model/saved-analysis';
import { dependenciesOf } from '../analyses/subject';
import { askWhereToSave, save } from '../files/save';
import { nameOf, relativePath, stemOf, uriOf } from '../files/uris';
import { announceSaved, inform } from '../prompts/notify';
import { pick } from '../prompts/pick';
import { withProgressIfSlow, type ProgressMonitor } from '../prompts/progress';
import type { EditorSession } from '../runner';
import type { ExportKind } from '../thread/calls';
import type { Workbench } from '../workbench';

interface Export {
  title: string;
  /** The file name to suggest. */
  name: string;
  /** Refuses what cannot be exported: before the dialog, and after it, since the files may have changed meanwhile. */
  check?(): Promise<unknown>;
  /** Which of the files that open analyses read may be written over. Unset: none. */
  mayReplace?(path: string): boolean;
  write(path: string, watch: ProgressMonitor, target: vscode.Uri): Promise<void>;
}

/** The saved analysis, or else the first data file. Exports are named after it and go beside it. */
function homeOf({ subject }: EditorSession): vscode.Uri {
  return uriOf(subject.saved ?? subject.files[0]);
}

function named(session: EditorSession, ending: string): string {
  return stemOf(homeOf(session)) + ending;
}

async function exportFile(session: EditorSession, workbench: Workbench, what: Export): Promise<void> {
  const { title, name, check, mayReplace, write } = what;
  await check?.();
  const target = await askWhereToSave(title, homeOf(session), name);
  if (!target) return;
  await check?.();
  // The panel may have been closed while the dialog was open.
  const sources = workbench
    .protectedFiles([session, ...workbench.analyses.all])
    .filter(({ path }) => !mayReplace?.(path));
  await withProgressIfSlow(`Writing ${nameOf(target)}`, (watch) =>
    save(target, sources, (path) => write(path, watch, target)),
  );
  announceSaved(target);
}

function checkOf(session: EditorSession, kind: ExportKind): Export['check'] {
  return () => session.current().then(() => session.runner.analysis.call('checkExport', [kind]));
}

/** A command that saves what one call of the open analysis writes. */
function exportOf(kind: ExportKind, call: 'writeRows' | 'writeReport' | 'writeModel', title: string, ending: string) {
  return (session: EditorSession, workbench: Workbench): Promise<void> =>
    exportFile(session, workbench, {
      title,
      name: named(session, ending),
      check: checkOf(session, kind),
      write: (path, watch) => session.runner.analysis.call(call, [path], watch),
    });
}

export const exportRows = exportOf('rows', 'writeRows', 'Export Rows', '.scores.csv');
export const exportReport = exportOf('report', 'writeReport', 'Export Report', '.report.html');
export const saveModel = exportOf('model', 'writeModel', 'Save Model', '.lda-model.json');

export async function exportCode(session: EditorSession, workbench: Workbench): Promise<void> {
  await session.current();
  const choices = Object.entries(CODE_LANGUAGES).map(([key, { title }]) => ({
    label: title,
    value: key as CodeLanguage,
  }));
  const language = await pick('Export as Code', choices);
  if (!language) return;
  await exportFile(session, workbench, {
    title: 'Export as Code',
    name: named(session, `_lda.${CODE_LANGUAGES[language].extension}`),
    check: checkOf(session, language),
    write(path, watch, target) {
      const [data] = session.runner.sources;
      return session.runner.analysis.call(
        'writeCode',
        [path, language, relativePath(target, data) ?? nameOf(data)],
        watch,
      );
    },
  });
}

export function saveAnalysis(session: EditorSession, workbench: Workbench): Promise<void> {
  const check = (): Promise<unknown> => {
    const untitled = dependenciesOf(session.subject)
      .map(uriOf)
      .find(({ scheme }) => scheme === 'untitled');
    if (untitled) throw new Refusal(`A saved analysis names its files. Save ${nameOf(untitled)} first.`);
    return session.current();
  };
  const write = (path: string, _: ProgressMonitor, target: vscode.Uri): Promise<void> => {
    const { subject, runner } = session;
    const saved = mapPaths(subject, (file) => {
      const relative = relativePath(target, uriOf(file));
      if (relative !== undefined) return relative || '.';
      throw new Refusal(`Save the analysis on the file system that holds ${nameOf(uriOf(file))}.`);
    });
    // Whoever runs it may not have the file open in the right encoding.
    const encoding = saved.options.encoding ?? runner.file(runner.sources[0]).encoding;
    return writeFile(path, savedAnalysisText({ ...saved, options: { ...saved.options, encoding } }));
  };
  return exportFile(session, workbench, {
    title: 'Save Analysis',
    name: named(session, '.lda.json'),
    check,
    mayReplace: isSavedAnalysis,
    write,
  });
}

/** Saves a plot or a table that the panel drew, unless the files have changed since. */
export function saveRendered(
  session: EditorSession,
  workbench: Workbench,
  name: string,
  content: string | Uint8Array,
): Promise<void> {
  const drawn = session.result;
  const check = async (): Promise<void> => {
    if ((await session.current()) !== drawn)
      throw new Refusal(`The analysis of ${session.title} has changed since this was drawn. Export it again.`);
  };
  const bytes = name.endsWith('.csv') ? [BYTE_ORDER_MARK, content] : content;
  return exportFile(session, workbench, { title: 'Export', name, check, write: (path) => writeFile(path, bytes) });
}

export async function copySummaryQuery(session: EditorSession): Promise<void> {
  await session.current();
  const engine = await pick<Engine>('Engine', [
    { label: 'DuckDB', value: 'duckdb' },
    { label: 'Spark SQL', value: 'spark' },
  ]);
  if (!engine) return;
  await session.current();
  await vscode.env.clipboard.writeText(await session.runner.analysis.call('summaryQuery', [engine]));
  inform('Copied the query. Run it where the data lives, save its result as CSV, and analyze that file.');
}
