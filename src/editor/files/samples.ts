import path from 'node:path';
import * as vscode from 'vscode';

/** The bundled samples are served read-only under this scheme, so that no edit can spoil one. */
export const SAMPLE_SCHEME = 'lda-sample';

const FOLDER = vscode.Uri.file(path.join(__dirname, '..', 'media', 'samples'));

export function sampleUri(name: string): vscode.Uri {
  return vscode.Uri.from({ scheme: SAMPLE_SCHEME, path: `/${name}` });
}

/** For a script or a saved analysis, which name files on disk. */
export function onDisk(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === SAMPLE_SCHEME ? vscode.Uri.joinPath(FOLDER, uri.path) : uri;
}

/** The reverse of `onDisk`. */
export function asSample(uri: vscode.Uri): vscode.Uri {
  const folder = `${FOLDER}/`;
  return String(uri).startsWith(folder) ? sampleUri(decodeURIComponent(String(uri).slice(folder.length))) : uri;
}

export function serveSamples(): vscode.Disposable {
  const { fs } = vscode.workspace;
  const refuse = (uri: vscode.Uri): never => {
    throw vscode.FileSystemError.NoPermissions(uri);
  };
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: () => vscode.Disposable.from(),
    watch: () => vscode.Disposable.from(),
    stat: (uri) => fs.stat(onDisk(uri)),
    readDirectory: (uri) => fs.readDirectory(onDisk(uri)),
    readFile: (uri) => fs.readFile(onDisk(uri)),
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return vscode.workspace.registerFileSystemProvider(SAMPLE_SCHEME, provider, {
    isCaseSensitive: true,
    isReadonly: new vscode.MarkdownString('A sample cannot be changed. Use **Save As** to edit a copy.'),
  });
}
