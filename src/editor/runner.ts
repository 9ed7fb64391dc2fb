import type * as vscode from 'vscode';
import type { Progress } from '../contract/analysis';
import { Refusal, type Refused } from '../contract/notice';
import { same } from '../contract/same';
import type { Runner, Version } from './analyses/runner';
import type { Session } from './analyses/session';
import type { Subject } from './analyses/subject';
import { titleOf } from './analyses/titles';
import { readSaved } from './files/saved';
import { SourceFile } from './files/source-file';
import { filesAt, gather, isFolder } from './files/sources';
import { uriOf } from './files/uris';
import { watch } from './files/watch';
import { inform, messageOf } from './prompts/notify';
import { withProgressIfSlow, type ProgressMonitor } from './prompts/progress';
import { setting } from './settings';
import type { RenderedResult } from './thread/calls';
import { openAnalysis, type EditorAnalysis } from './thread/open';

export type EditorSession = Session<RenderedResult, EditorRunner>;

/** Runs one session's analysis on a thread of its own, from the files as VS Code has them. */
export class EditorRunner implements Runner<RenderedResult> {
  /** The files of the last run, in the order that places and cases count them. */
  sources: vscode.Uri[] = [];

  private readonly files = new Map<string, SourceFile>();
  private hasResult = false;
  private thread: EditorAnalysis | undefined;
  private watching: { uris: string[]; watcher?: vscode.Disposable } = { uris: [] };

  readonly inform = inform;

  get analysis(): EditorAnalysis {
    return (this.thread ??= openAnalysis());
  }

  file(uri: vscode.Uri): SourceFile {
    const file = this.files.get(String(uri)) ?? new SourceFile(uri);
    this.files.set(String(uri), file);
    return file;
  }

  async version(place: string): Promise<Version> {
    // The run says what is wrong with a folder.
    const files = await filesAt(uriOf(place)).catch(() => []);
    const versions = await Promise.all(files.map((uri) => this.file(uri).version()));
    return {
      stamp: JSON.stringify(versions.map(({ stamp }, at) => [files[at].path, stamp])),
      unsaved: versions.some(({ unsaved }) => unsaved),
      size: versions.reduce((sum, { size }) => sum + size, 0),
    };
  }

  async watch(uris: string[], mayHaveChanged: () => void): Promise<void> {
    if (same(uris, this.watching.uris)) return;
    this.watching.watcher?.dispose();
    const watching: typeof this.watching = (this.watching = { uris });
    const places = uris.map(uriOf);
    const areFolders = await Promise.all(places.map(isFolder));
    const folders = places.filter((_, at) => areFolders[at]);
    if (watching === this.watching) watching.watcher = watch(places, folders, mayHaveChanged);
  }

  readSaved(uri: string): Promise<Subject> {
    return readSaved(uriOf(uri));
  }

  run(
    subject: Subject,
    controller: AbortController,
    onProgress: (progress: Progress) => void,
  ): Promise<RenderedResult> {
    // The thread starts while the files are gathered.
    const { analysis } = this;
    const task = async ({ signal, onProgress: notify }: ProgressMonitor): Promise<RenderedResult> => {
      const { request, sources, folder } = await gather(subject, (uri) => this.file(uri));
      signal.throwIfAborted();
      const report = (progress: Progress): void => {
        notify(progress);
        onProgress(progress);
      };
      // An earlier result stays on show until the new one is whole.
      const rendering = { folder, steps: setting('showSteps'), preview: !this.hasResult };
      const result = await analysis.call('run', [request, rendering], { signal, onProgress: report }).finally(() => {
        if (!signal.aborted) this.sources = sources;
      });
      this.hasResult = true;
      return result;
    };
    return withProgressIfSlow(`Analyzing ${titleOf(subject)}`, task, controller);
  }

  rerunsUnasked(bytes: number): boolean {
    return setting('rerunOnSave') && bytes <= setting('rerunLimitMB') * 2 ** 20;
  }

  explain(error: unknown): Refused {
    return error instanceof Refusal ? error.refused : { message: messageOf(error) };
  }

  dispose(): void {
    this.watching.watcher?.dispose();
    this.watching = { uris: [] };
    this.thread?.dispose();
  }
}
