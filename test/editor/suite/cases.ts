import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { until } from '../harness/until';

const extension = vscode.extensions.getExtension('lda-workbench.lda-workbench')!;
const iris = readFileSync(vscode.Uri.joinPath(extension.extensionUri, 'media/samples/iris.csv').fsPath, 'utf8');
const irisWithBadCell = iris.replace('4.7,3.2,1.3', '4.7,n.d. 3,1.3');

async function write(name: string, content: string | Uint8Array) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
  await vscode.workspace.fs.writeFile(uri, Buffer.from(content));
  return uri;
}

const analyze = (...uris: vscode.Uri[]) => vscode.commands.executeCommand('lda.analyze', uris[0], uris);
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const panels = () => tabs().filter(({ input }) => input instanceof vscode.TabInputWebview);
const problems = (uri: vscode.Uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'LDA');
const threads = () => (process.report.getReport() as { workers: unknown[] }).workers.length;

/** Runs Show Weights, and waits until the output channel holds all of these texts. */
async function weightsHave(...texts: string[]) {
  await vscode.commands.executeCommand('lda.showWeights');
  const channel = () =>
    vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'output' && uri.path.includes('LDA'));
  await until(`the output to hold ${texts}`, () => texts.every((text) => channel()?.getText().includes(text)));
}

/** Shows a file, as a click in the Explorer does. */
const show = (uri: vscode.Uri) => vscode.window.showTextDocument(uri, { viewColumn: 1, preview: false });
const labels = () => panels().map(({ label }) => label);
const fewer = (rows: number) =>
  `${iris
    .split('\n')
    .slice(0, rows + 1)
    .join('\n')}\n`;

async function rename(from: vscode.Uri, name: string) {
  const edit = new vscode.WorkspaceEdit();
  const to = vscode.Uri.joinPath(from, '..', name);
  edit.renameFile(from, to);
  await vscode.workspace.applyEdit(edit);
  return to;
}

export const CASES: Record<string, () => Promise<void>> = {
  async 'every command in the manifest is registered'() {
    await extension.activate();
    const registered = (await vscode.commands.getCommands()).filter((id) => id.startsWith('lda.'));
    const declared = extension.packageJSON.contributes.commands.map(({ command }: { command: string }) => command);
    assert.deepEqual(registered.sort(), declared.sort());
  },

  async 'a bad cell is a problem at its own characters until it is corrected and saved'() {
    const uri = await write('bad-cell.csv', irisWithBadCell);
    const { document } = await vscode.window.showTextDocument(uri);
    await analyze(uri);
    const [{ range }, ...others] = problems(uri);
    assert.deepEqual([range.start.line, document.getText(range), others], [3, 'n.d. 3', []]);

    const edit = new vscode.WorkspaceEdit();
    edit.replace(uri, range, '3.2');
    await vscode.workspace.applyEdit(edit);
    await document.save();
    await until('the problem to go', () => problems(uri).length === 0);
  },

  async 'closing a panel clears its problems'() {
    const uri = await write('closed.csv', irisWithBadCell);
    await analyze(uri);
    assert.equal(problems(uri).length, 1);
    await vscode.window.tabGroups.close(await until('the panel', () => panels()[0]));
    await until('the problem to go', () => problems(uri).length === 0);
  },

  async 'a file has one panel, and files have one each'() {
    const [first, second] = [await write('first.csv', iris), await write('second [1].csv', iris)];
    for (const uri of [first, second, first]) await analyze(uri);
    await until(
      'the first panel in front',
      () => panels().find(({ isActive }) => isActive)?.label === 'LDA: first.csv',
    );
    assert.deepEqual(
      panels().map(({ label }) => label),
      ['LDA: first.csv', 'LDA: second [1].csv'],
    );
  },

  async 'an analysis follows its file, and then its folder, to a new name'() {
    const [file, other] = [await write('before/b.csv', fewer(137)), await write('a.csv', iris)];
    for (const uri of [file, other]) await analyze(uri);
    await show(await rename(file, 'c.csv'));
    await weightsHave('before/c.csv', '137 rows');
    await show(vscode.Uri.joinPath(await rename(vscode.Uri.joinPath(file, '..'), 'after'), 'c.csv'));
    await weightsHave('after/c.csv', '137 rows');
    assert.deepEqual(labels(), ['LDA: c.csv', 'LDA: a.csv']);
  },

  async 'a command acts on the active file, analyzed or not, as it is now'() {
    await analyze(await write('analyzed.csv', iris));
    const editor = await show(await write('never.csv', fewer(137)));
    await weightsHave('never.csv', '137 rows');
    await editor.edit((edit) => edit.delete(new vscode.Range(1, 0, 7, 0)));
    await weightsHave('131 rows');
  },

  async 'namesakes have tabs and headings that differ'() {
    const uris = [await write('siteA/data.csv', iris), await write('siteB/data.csv', iris)];
    for (const uri of uris) await analyze(uri);
    await until('two titles', () => labels().join() === 'LDA: siteA/data.csv,LDA: siteB/data.csv');
    await show(uris[0]);
    await weightsHave('analysis of siteA/data.csv');
  },

  async 'the panel opens beside its data, although it came first'() {
    const uri = await write('beside.csv', iris);
    await analyze(uri);
    await until('the panel', () => panels()[0]);
    await vscode.window.showTextDocument(uri);
    await vscode.commands.executeCommand('lda.analyze');
    const inSight = () => vscode.window.tabGroups.all.map(({ activeTab }) => activeTab?.label).join();
    await until('both to be in sight', () => inSight() === 'beside.csv,LDA: beside.csv');
  },

  async 'an encoding is forgotten once the closed file is saved in another'() {
    const uri = await write('recoded.csv', Buffer.from(`\uFEFF${iris}`, 'utf16le'));
    await vscode.commands.executeCommand('vscode.open', uri);
    await analyze(uri);
    await vscode.window.tabGroups.close(tabs().filter(({ label }) => label === 'recoded.csv'));
    await write('recoded.csv', fewer(137));
    await analyze(uri);
    await vscode.commands.executeCommand('workbench.action.focusFirstEditorGroup');
    await weightsHave('recoded.csv', '137 rows');
  },

  async 'a document is read in the encoding that it is open in'() {
    const labels = {
      windows1252: 'sétosa',
      euckr: '붓꽃',
      shiftjis: 'あやめ',
      koi8r: 'ирис',
      iso88592: 'kosaćce',
      cp850: 'sétosa',
    };
    for (const [encoding, label] of Object.entries(labels)) {
      const uri = await write(
        `${encoding}.csv`,
        await vscode.workspace.encode(iris.replaceAll('setosa', label), { encoding }),
      );
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(uri, { encoding }));
      await analyze(uri);
      await weightsHave(`${encoding}.csv`, label);
    }
  },

  async 'an unsaved document of several megabytes is read whole'() {
    const uri = await write('long.csv', iris);
    const editor = await vscode.window.showTextDocument(uri);
    const rows = iris.slice(iris.indexOf('\n') + 1);
    await editor.edit((edit) => edit.insert(new vscode.Position(151, 0), rows.repeat(999)));
    await analyze(uri);
    await weightsHave('long.csv', '150,000 rows');
  },

  async 'threads end with their panels'() {
    const uri = await write('again.csv', iris);
    await analyze(uri);
    const withOnePanel = threads();
    for (let round = 0; round < 10; round++) {
      await vscode.window.tabGroups.close(await until('the panel', () => panels()[0]));
      await analyze(uri);
    }
    await vscode.window.tabGroups.close(await until('the panel', () => panels()[0]));
    await until('the threads to end', () => threads() < withOnePanel);
  },
};
