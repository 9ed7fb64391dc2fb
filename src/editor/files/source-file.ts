import { randomUUID } from 'node:crypto';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import * as vscode from 'vscode';
import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import type { Version } from '../analyses/runner';
import { encodingLabel } from './encodings';
import { DISCARDED_SCHEME } from './moves';
import { tabsOf } from './tabs';
import { nameOf, sameUri, statOf } from './uris';

const CHARACTERS_PER_SLICE = 2 ** 20;

/** A document's version counts from 1 again when it is reopened, so each opening has a name. */
const openings = new WeakMap<vscode.TextDocument, string>();

/** One of the user's files: on disk, in a virtual file system, or only in an editor. */
export class SourceFile {
  /** The encoding that the file was last seen open in. It holds once the file is closed, until the file changes. */
  private seen: { encoding: string; onDisk: string } | undefined;

  constructor(readonly uri: vscode.Uri) {}

  /** The encoding that the user has the file open in, unless that is the default. */
  get encoding(): string | undefined {
    const label = encodingLabel(this.seen?.encoding ?? 'utf8');
    return label === 'utf-8' ? undefined : label;
  }

  async version(): Promise<Version> {
    const unsaved = await this.unsaved();
    if (unsaved === 'out of reach') return { stamp: unsaved, unsaved: true, size: 0 };
    if (unsaved) {
      if (!openings.has(unsaved)) openings.set(unsaved, randomUUID());
      return { stamp: `${openings.get(unsaved)} ${unsaved.version}`, unsaved: true, size: 0 };
    }
    const stat = await statOf(this.uri);
    const onDisk = `${stat?.mtime} ${stat?.size}`;
    const encoding = this.document?.encoding ?? (this.seen?.onDisk === onDisk ? this.seen.encoding : 'utf8');
    this.seen = { encoding, onDisk };
    return { stamp: `${onDisk} ${encoding.replace('bom', '')}`, unsaved: false, size: stat?.size ?? 0 };
  }

  /** An encoding that the user chose for the analysis outranks the editor's. */
  async input(name = nameOf(this.uri), chosenEncoding?: string): Promise<Input> {
    const { uri } = this;
    if (uri.scheme === DISCARDED_SCHEME) throw new Refusal(`${name} was closed without being saved.`);
    const unsaved = await this.unsaved();
    if (unsaved === 'out of reach')
      throw new Refusal(
        `Save ${name} first. It has unsaved changes, which cannot be read in a file of its size or kind.`,
      );
    try {
      if (unsaved) return { name, encoding: 'utf-8', bytes: await utf8Of(unsaved) };
      await this.version();
      const seen = this.seen?.encoding;
      // Only the editor can decode some code pages.
      if (!chosenEncoding && seen && !encodingLabel(seen)) {
        const document = this.document ?? (await vscode.workspace.openTextDocument(uri, { encoding: seen }));
        return { name, encoding: 'utf-8', bytes: await utf8Of(document) };
      }
      const encoding = chosenEncoding ? undefined : this.encoding;
      if (uri.scheme === 'file') return { name, encoding, path: uri.fsPath };
      return { name, encoding, bytes: await vscode.workspace.fs.readFile(uri) };
    } catch (error) {
      throw unreadable(name, error);
    }
  }

  /** The text of a model or a saved analysis, which may be too large to open as a document. */
  async text(): Promise<string> {
    const { document, uri } = this;
    // A document that is not edited can lag behind its file.
    if (document?.isDirty) return document.getText();
    try {
      return new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
    } catch (error) {
      throw unreadable(nameOf(uri), error);
    }
  }

  private get document(): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, this.uri));
  }

  /** The document, if it holds what the file does not. Extensions get none of a huge file or of another editor's. */
  private async unsaved(): Promise<vscode.TextDocument | 'out of reach' | undefined> {
    const { uri, document } = this;
    const edited = tabsOf(uri).filter(({ isDirty }) => isDirty);
    if (document) {
      if (document.isDirty || vscode.workspace.fs.isWritableFileSystem(uri.scheme) === undefined) return document;
      return edited.some(({ input }) => input instanceof vscode.TabInputCustom) ? 'out of reach' : undefined;
    }
    if (edited.length === 0) return undefined;
    // After a reload, an edited file has no document until its tab is shown.
    const opened = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
    return opened?.isDirty ? opened : 'out of reach';
  }
}

function unreadable(name: string, error: unknown): Refusal {
  return new Refusal(`${name} could not be read: ${(error as Error).message}`);
}

/** Encodes a slice at a time, so that a long document does not hold up the extension host. */
async function utf8Of(document: vscode.TextDocument): Promise<Uint8Array> {
  const { version } = document;
  const slices: Buffer[] = [];
  for (let line = 0; line < document.lineCount;) {
    const start = new vscode.Position(line, 0);
    line = document.positionAt(document.offsetAt(start) + CHARACTERS_PER_SLICE).line + 1;
    slices.push(Buffer.from(document.getText(new vscode.Range(start, new vscode.Position(line, 0)))));
    await yieldToEventLoop();
    if (document.version !== version) return utf8Of(document);
  }
  return Buffer.concat(slices);
}
