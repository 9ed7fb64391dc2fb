import { constants } from 'node:os';
import { resolved, writeWhole } from '../analysis/export/write-whole';
import { Refusal } from '../contract/notice';
import type { Arguments } from './arguments';

export const FILE_FLAGS = ['output', 'html', 'rows', 'save-model', 'save-analysis'] as const;
export type FileFlag = (typeof FILE_FLAGS)[number];

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Refuses two flags that name one file, since the later would replace the earlier. */
export async function checkTargetsDiffer(flags: Arguments['flags']): Promise<void> {
  const seen = new Map<string, FileFlag>();
  for (const flag of FILE_FLAGS) {
    const target = flags[flag];
    if (target === undefined) continue;
    // Most drives on Windows and macOS ignore letter case.
    const file = (await resolved(target)).toLowerCase();
    if (seen.has(file))
      throw new Refusal(`--${seen.get(file)} and --${flag} both name ${target}. Give each its own file.`);
    seen.set(file, flag);
  }
}

/** Writes a file whole. Meanwhile Ctrl+C exits in good order, which removes the unfinished file. */
export async function writeOutput<Value>(
  target: string,
  sources: string[],
  write: (temporary: string) => Promise<Value>,
): Promise<Value> {
  const stop = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await writeWhole(target, sources, write);
  } finally {
    // A handler waits for the event loop, so it would make a long computation slow to stop.
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
