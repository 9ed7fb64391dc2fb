import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { refusalIn } from '../contract/notice';
import { serialContext } from './context';
import type { Job } from './job';
import type { FromHelper, ToHelper } from './pool';

/** Makes this thread a helper of a pool: it does the items that it is sent, in order. */
export async function serveJobs(jobs: Job<never, never, unknown>[]): Promise<void> {
  const port = parentPort;
  if (!port) return;
  const send = (message: FromHelper, moved?: ArrayBuffer[]): void => port.postMessage(message, moved);
  let current = { name: '', input: undefined as never };
  let outputsOf: ((item: never) => AsyncIterable<unknown>) | null = null;
  send('ready');
  for await (const [message] of on(port, 'message') as AsyncIterable<[ToHelper]>) {
    if ('name' in message) {
      [current, outputsOf] = [message as typeof current, null];
      continue;
    }
    const { id, item } = message;
    try {
      const job = jobs.find(({ name }) => name === current.name);
      if (!job) throw new Error(`There is no job "${current.name}".`);
      outputsOf ??= job.start(current.input, serialContext());
      for await (const output of outputsOf(item as never)) send({ id, output }, job.movable?.(output));
      send({ id, end: 'done' });
    } catch (error) {
      send({ id, end: refusalIn(error) ? 'refused' : (error as Error) });
    }
  }
}
