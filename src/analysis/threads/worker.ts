// The entry point of a pool thread: it does the pieces that it is sent, in order.
import { on } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import type { Block } from '../../table/block';
import { workOn, type Output, type Piece } from '../rows/piece';
import { startTask, type JobOf, type TaskName } from '../tasks/tasks';
import type { FromPoolThread, Pass, ToPoolThread } from './pool';

/** A part's `bytes` are its own and can be large, so they are moved instead of copied. */
function movable(part: unknown): ArrayBuffer[] {
  const bytes = (part as { bytes?: Uint8Array<ArrayBuffer> } | null)?.bytes;
  return bytes ? [bytes.buffer] : [];
}

type Task = (block: Block, ordinal: number) => unknown;

function outputsOf(pass: Pass, task: Task, piece: Piece | number): AsyncIterable<Output> | Output[] {
  if ('plan' in pass) return workOn(pass.plan, piece as Piece, task);
  return [{ part: task(pass.block, piece as number), kept: null, span: pass.block.span, census: pass.block.census }];
}

async function servePieces(port: MessagePort): Promise<void> {
  let current: { pass: Pass; task: Task } | undefined;
  for await (const [message] of on(port, 'message') as AsyncIterable<[ToPoolThread]>) {
    if ('job' in message) {
      current = { pass: message, task: startTask(message.name, message.job as JobOf<TaskName>) };
    } else if (current) {
      const { id, piece } = message;
      let failed = false;
      try {
        for await (const output of outputsOf(current.pass, current.task, piece)) {
          port.postMessage({ id, output } satisfies FromPoolThread, movable(output.part));
        }
      } catch {
        // The caller does the piece again, where it knows the line numbers, and so meets any real error itself.
        failed = true;
      }
      port.postMessage({ id, failed } satisfies FromPoolThread);
    }
  }
}

if (parentPort) void servePieces(parentPort);
