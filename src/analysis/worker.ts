// The entry point of a pool's helper: it does the pieces that it is sent, in order.
import { on } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import { workOn, type Output, type Piece } from './rows/piece';
import { startTask, type JobOf, type TaskName } from './tasks/tasks';
import { asPieces, type FromHelper, type Pass, type ToHelper } from '../runtime/pool';
import { TURNS } from './threads/turns';

/** A part's `bytes` can be large, so they are moved instead of copied. */
function movable(output: unknown): ArrayBuffer[] {
  const bytes = (output as Partial<Output<{ bytes?: Uint8Array<ArrayBuffer> } | null>>).part?.bytes;
  return bytes ? [bytes.buffer] : [];
}

type Doer = (piece: Piece | number) => AsyncIterable<unknown>;

function startPass(pass: Pass): Doer {
  if ('plan' in pass) {
    const task = startTask(pass.name, pass.job as JobOf<TaskName>);
    return (piece) => workOn(pass.plan, piece as Piece, task);
  }
  return asPieces<unknown>(TURNS[pass.name](pass.job as never, pass.block)) as Doer;
}

async function servePieces(port: MessagePort): Promise<void> {
  const send = (message: FromHelper, moved?: ArrayBuffer[]): void => port.postMessage(message, moved);
  let outputsOf: Doer | undefined;
  send('ready');
  for await (const [message] of on(port, 'message') as AsyncIterable<[ToHelper]>) {
    if ('job' in message) {
      outputsOf = startPass(message);
    } else if (outputsOf) {
      const { id, piece } = message;
      try {
        for await (const output of outputsOf(piece)) send({ id, output }, movable(output));
        send({ id, failed: false });
      } catch {
        // The caller does the piece again, where it knows the line numbers, and so meets any real error itself.
        send({ id, failed: true });
      }
    }
  }
}

if (parentPort) void servePieces(parentPort);
