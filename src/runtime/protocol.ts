import type { Progress } from '../contract/analysis';
import type { Refused } from '../contract/notice';

/** One call at a time goes to an analysis thread. Its `workerData` is an Int32Array holding 1 while that call is cancelled. */
export interface Call {
  name: string;
  args: unknown[];
}

/** `version` tells which state of the files the thread's last Result is of. */
export type Response = { value: unknown; version: string } | { refused: Refused } | { error: Error };
export type Reply = { progress: Progress } | Response;
