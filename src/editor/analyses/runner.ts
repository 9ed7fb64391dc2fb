import type { Progress } from '../../contract/analysis';
import type { Refused } from '../../contract/notice';
import type { Subject } from './subject';

/** What a file or folder holds just now. Two equal `stamp`s mean the same content. */
export interface Version {
  stamp: string;
  unsaved: boolean;
  size: number;
}

export type RunEnd<Result> = { result: Result; refused: null } | { result: null; refused: Refused };

/** All that one session needs of the editor: its files, its thread and its user. */
export interface Runner<Result> {
  version(uri: string): Promise<Version>;
  /** Calls back after any of `uris` may have changed. Replaces the last such request. */
  watch(uris: string[], mayHaveChanged: () => void): Promise<void>;
  /** What a *.lda.json says now. */
  readSaved(uri: string): Promise<Subject>;
  /** Aborting `controller` cancels the run, and the user may do so too. */
  run(subject: Subject, controller: AbortController, onProgress: (progress: Progress) => void): Promise<Result>;
  /** Whether files of this many bytes are analyzed again, unasked, when they change. */
  rerunsUnasked(bytes: number): boolean;
  /** What to tell the user of a failed run. */
  explain(error: unknown): Refused;
  inform(message: string): void;
  dispose(): void;
}
