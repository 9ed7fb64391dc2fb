// The entry point of a pool thread: it does the pieces that it is sent, in order.
import { on } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import type { Block } from '../../table/block';
import type { Plan } from '../../table/plan';
import { workOn } from '../rows/piece';
import { startTask, type JobOf, type TaskName } from '../tasks/tasks';
import type { FromPoolThread, ToPoolThread } from './pool';

/** A part's `bytes` are its own and can be large, so they are moved instead of copied. */
function movable(part: unknown): ArrayBuffer[] {
  const bytes = (part as { bytes?: Uint8Array<ArrayBuffer> } | null)?.bytes;
  return bytes ? [bytes.buffer] : [];
}

async function servePieces(port: MessagePort): Promise<void> {
  let pass: { plan: Plan; task: (block: Block, ordinal: number) => unknown } | undefined;
  for await (const [message] of on(port, 'message') as AsyncIterable<[ToPoolThread]>) {
    if ('plan' in message) {
      pass = { plan: message.plan, task: startTask(message.name, message.job as JobOf<TaskName>) };
    } else if (pass) {
      const { id, piece } = message;
      let failed = false;
      try {
        for await (const output of workOn(pass.plan, piece, pass.task))
          port.postMessage({ id, output } satisfies FromPoolThread, movable(output.part));
      } catch {
        // The caller does the piece again, where it knows the line numbers, and so meets any real error itself.
        failed = true;
      }
      port.postMessage({ id, failed } satisfies FromPoolThread);
    }
  }
}

if (parentPort) void servePieces(parentPort);
