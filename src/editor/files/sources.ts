import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { dataFilesIn } from '../../analysis/data/folders';
import type { Request } from '../../contract/analysis';
import { inputNames } from '../../contract/file-names';
import type { Input } from '../../contract/reading';
import type { Subject } from '../analyses/subject';
import { SAMPLE_SCHEME } from './samples';
import type { SourceFile } from './source-file';
import { nameOf, sameUri, statOf, uriOf } from './uris';

export async function isFolder(uri: vscode.Uri): Promise<boolean> {
  const stat = await statOf(uri);
  return stat !== undefined && (stat.type & vscode.FileType.Directory) !== 0;
}

/** The data files of a folder, or the file itself. */
export async function filesAt(place: vscode.Uri): Promise<vscode.Uri[]> {
  if (!(await isFolder(place))) return [place];
  const paths = await dataFilesIn(nameOf(place), async (path) => {
    const entries = await vscode.workspace.fs.readDirectory(vscode.Uri.joinPath(place, path));
    return entries.map(([name, type]) => ({ name, isFolder: (type & vscode.FileType.Directory) !== 0 }));
  });
  return paths.map((path) => vscode.Uri.joinPath(place, path));
}

/** A folder's path in the workspace. Of one outside, only the name, since headings go into reports that are shared. */
function headingOf(folder: vscode.Uri): string {
  if (folder.scheme === SAMPLE_SCHEME || sameUri(folder, vscode.Uri.file(homedir()))) return '';
  if (!vscode.workspace.getWorkspaceFolder(folder)) return `${nameOf(folder)}/`;
  return vscode.workspace.asRelativePath(vscode.Uri.joinPath(folder, '_')).slice(0, -1);
}

/** A subject's request, its files in the order that places count them, and the folder that its heading names. */
export async function gather(
  subject: Subject,
  fileAt: (uri: vscode.Uri) => SourceFile,
): Promise<{ request: Request; sources: vscode.Uri[]; folder: string }> {
  const { labels, options } = subject;
  const files = (await Promise.all(subject.files.map(uriOf).map(filesAt))).flat();
  const other = labels && !files.map(String).includes(labels) ? uriOf(labels) : undefined;
  const names = inputNames(
    files.map(({ path }) => path),
    other?.path,
  );
  const folder = files[0].path.slice(0, -names[0].length - 1);
  if (other) files.push(other);
  const tests = (subject.test ? [subject.test, subject.testLabels] : []).flatMap((uri) => (uri ? [uriOf(uri)] : []));

  const read = (uri: vscode.Uri, name?: string): Promise<Input> => fileAt(uri).input(name, options.encoding);
  const [test, testLabels] = await Promise.all(tests.map((uri) => read(uri)));
  const request = {
    files: await Promise.all(files.map((uri, at) => read(uri, names[at]))),
    test,
    testLabels,
    options: labels ? { ...options, labels: names[files.map(String).indexOf(labels)] } : options,
  };
  return { request, sources: [...files, ...tests], folder: folder ? headingOf(files[0].with({ path: folder })) : '' };
}
