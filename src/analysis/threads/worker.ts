// The entry point of a pool's helper: it does the pieces that it is sent, in order.
import { on } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import type { Block } from '../../table/block';
import { workOn, type Output, type Piece } from '../rows/piece';
import { startTask, type JobOf, type TaskName } from '../tasks/tasks';
import type { FromHelper, Pass, ToHelper } from './pool';

/** A part's `bytes` can be large, so they are moved instead of copied. */
function movable(output: unknown): ArrayBuffer[] {
  const bytes = (output as Partial<Output<{ bytes?: Uint8Array<ArrayBuffer> } | null>>).part?.bytes;
  return bytes ? [bytes.buffer] : [];
}

async function servePieces(port: MessagePort): Promise<void> {
  const send = (message: FromHelper, moved?: ArrayBuffer[]): void => port.postMessage(message, moved);
  let current: { pass: Pass; task: (block: Block, ordinal: number) => unknown } | undefined;
  send('ready');
  for await (const [message] of on(port, 'message') as AsyncIterable<[ToHelper]>) {
    if ('job' in message) {
      current = { pass: message, task: startTask(message.name, message.job as JobOf<TaskName>) };
    } else if (current) {
      const { id, piece } = message;
      const { pass, task } = current;
      try {
        const outputs = 'plan' in pass ? workOn(pass.plan, piece as Piece, task) : [task(pass.block, piece as number)];
        for await (const output of outputs) send({ id, output }, movable(output));
        send({ id, failed: false });
      } catch {
        // The caller does the piece again, where it knows the line numbers, and so meets any real error itself.
        send({ id, failed: true });
      }
    }
  }
}

if (parentPort) void servePieces(parentPort);
