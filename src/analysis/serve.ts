import path from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { Progress } from '../contract/analysis';
import { refusalIn } from '../contract/notice';
import type { Call, Reply } from '../runtime/protocol';
import { Analysis } from './analysis';

const PROGRESS_MS = 100;

/** Answers an OpenAnalysis from this thread, with the calls that `create` builds on an analysis. */
export function serve<Calls extends object>(
  create: (analysis: Analysis, report: (progress: Progress) => void) => Calls,
): void {
  const cancelled = workerData as Int32Array;
  const reply = (message: Reply): void => parentPort?.postMessage(message);
  let reportedAt = 0;
  const watch = (stage: string, fraction: number): void => {
    if (Atomics.load(cancelled, 0)) throw new Error('Cancelled');
    if (performance.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = performance.now();
    reply({ progress: { stage, fraction } });
  };
  const analysis = new Analysis({ workerScript: path.join(__dirname, 'worker.js'), watch });
  const calls = create(analysis, (progress) => reply({ progress }));

  parentPort?.on('message', async ({ name, args }: Call) => {
    reportedAt = performance.now();
    try {
      const value = await (calls as Record<string, (...given: unknown[]) => unknown>)[name](...args);
      reply({ value, version: analysis.version });
    } catch (error) {
      const refused = refusalIn(error);
      reply(refused ? { refused } : { error: error as Error });
    }
  });
}
