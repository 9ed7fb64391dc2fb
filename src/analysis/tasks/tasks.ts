import type { Block } from '../../table/read/block';
import { csvRows } from './csv-rows';
import { foldMoments, foldPowers } from './fold-fits';
import { project } from './project';
import { summarize } from './summarize';
import { verdicts } from './verdicts';

/**
 * What a pass can do, by name, so that any thread can do it. Each takes a job and returns a function from a block
 * and its number to a part. Jobs and parts are plain data, and no part refers to its block's memory.
 */
const TASKS = {
  summarize,
  foldMoments,
  foldPowers,
  verdicts,
  project,
  csvRows,
  nothing: (): (() => null) => () => null,
};

export type TaskName = keyof typeof TASKS;
export type JobOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]> extends [infer Job] ? Job : null;
export type PartOf<Name extends TaskName> = ReturnType<ReturnType<(typeof TASKS)[Name]>>;

export function startTask<Name extends TaskName>(
  name: Name,
  job: JobOf<Name>,
): (block: Block, ordinal: number) => PartOf<Name> {
  const start = TASKS[name] as unknown as (job: JobOf<Name>) => (block: Block, ordinal: number) => PartOf<Name>;
  return start(job);
}
