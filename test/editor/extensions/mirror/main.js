import * as vscode from 'vscode';

const onDisk = (uri) => uri.with({ scheme: 'file' });
const { fs } = vscode.workspace;

export function activate() {
  const changed = new vscode.EventEmitter();
  vscode.workspace.registerFileSystemProvider('mirror', {
    onDidChangeFile: changed.event,
    watch: () => new vscode.Disposable(() => undefined),
    stat: (uri) => fs.stat(onDisk(uri)),
    readDirectory: (uri) => fs.readDirectory(onDisk(uri)),
    readFile: (uri) => fs.readFile(onDisk(uri)),
    createDirectory: (uri) => fs.createDirectory(onDisk(uri)),
    delete: (uri, options) => fs.delete(onDisk(uri), options),
    rename: (from, to, options) => fs.rename(onDisk(from), onDisk(to), options),
    async writeFile(uri, content) {
      await fs.writeFile(onDisk(uri), content);
      changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    },
  });
}
