import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import * as vscode from 'vscode';
import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import { encodingLabel } from './encodings';
import { nameOf, sameUri } from './uris';

const CHARACTERS_PER_SLICE = 2 ** 20;

/** What a source holds just now. Two equal `stamp`s mean the same content. */
export interface Version {
  stamp: string;
  unsaved: boolean;
  size: number;
}

/** One of the user's files: on disk, in a virtual file system, or only in an editor. */
export class SourceFile {
  readonly name: string;
  private lastDocument: vscode.TextDocument | undefined;

  constructor(readonly uri: vscode.Uri) {
    this.name = nameOf(uri);
  }

  /** A closed document still gives its encoding and, if it was untitled, its text. */
  private get document(): vscode.TextDocument | undefined {
    if (this.isDiscarded) return this.lastDocument;
    this.lastDocument = vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, this.uri)) ?? this.lastDocument;
    return this.lastDocument;
  }

  /** It was untitled and is closed, so its URI may by now stand for another text. */
  get isDiscarded(): boolean {
    return this.lastDocument !== undefined && this.lastDocument.isUntitled && this.lastDocument.isClosed;
  }

  /** The encoding that the user has the file open in, unless that is the default. */
  get encoding(): string | undefined {
    const label = encodingLabel(this.document?.encoding ?? 'utf8');
    return label === 'utf-8' ? undefined : label;
  }

  private get isUnsaved(): boolean {
    const inFileSystem = vscode.workspace.fs.isWritableFileSystem(this.uri.scheme) !== undefined;
    const { document } = this;
    // Before its provider has started, as after a reload, a virtual file system is not known either.
    if (!document) return this.uri.scheme === 'untitled';
    return !inFileSystem || (document.isDirty && !document.isClosed);
  }

  async version(): Promise<Version> {
    if (this.isUnsaved) return { stamp: `edit ${this.document?.version}`, unsaved: true, size: 0 };
    const stat = await vscode.workspace.fs.stat(this.uri).then(undefined, () => undefined);
    const encoding = this.document?.encoding.replace('bom', '') ?? 'utf8';
    return { stamp: `${stat?.mtime} ${stat?.size} ${encoding}`, unsaved: false, size: stat?.size ?? 0 };
  }

  /** An encoding that the user chose for the analysis outranks the editor's. */
  async input(chosenEncoding?: string): Promise<Input> {
    const { name, uri, document } = this;
    const onlyEditorDecodes = !chosenEncoding && document && !encodingLabel(document.encoding);
    try {
      if (this.isUnsaved || onlyEditorDecodes) {
        const { encoding } = document ?? {};
        const open = document && (!document.isClosed || document.isUntitled);
        this.lastDocument = open ? document : await vscode.workspace.openTextDocument(uri, { encoding });
        return { name, encoding: 'utf-8', bytes: await utf8Of(this.lastDocument) };
      }
      const encoding = chosenEncoding ? undefined : this.encoding;
      if (uri.scheme === 'file') return { name, encoding, path: uri.fsPath };
      return { name, encoding, bytes: await vscode.workspace.fs.readFile(uri) };
    } catch (error) {
      throw new Refusal(`${name} could not be read: ${(error as Error).message}`);
    }
  }

  /** The text of a model or a saved analysis, which may be too large to open as a document. */
  async text(): Promise<string> {
    const { document } = this;
    return document && !document.isClosed
      ? document.getText()
      : new TextDecoder().decode(await vscode.workspace.fs.readFile(this.uri));
  }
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
