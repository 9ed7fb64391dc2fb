import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Block } from '../../table/block';
import type { Plan } from '../../table/plan';
import type { Output, Piece } from '../rows/piece';
import type { TaskName } from '../tasks/tasks';

/** A pass goes over the pieces of a plan's files, or takes numbered turns at one block. */
export type Pass = { name: TaskName; job: unknown } & ({ plan: Plan } | { block: Block });
export type ToPoolThread = Pass | { id: number; piece: Piece | number };
export type FromPoolThread = { id: number; output: Output } | { id: number; failed: boolean };

/** A pass that threads are working ahead on. */
export interface Spread {
  /** The outputs of the next piece in order; null if its thread failed, so that the caller does it itself. */
  next(): Promise<Output[] | null>;
  stop(): void;
}

interface Order {
  thread: Worker;
  outputs: Output[];
  settle(outputs: Output[] | null): void;
}

/** Beyond this, merging on one thread sets the pace, and more threads only take memory. */
const MOST_THREADS = 8;
/** Pieces under way per thread: enough that none waits for the merge. */
const AHEAD = 3;
const IDLE_MS = 10_000;

/** Threads that do the pieces of a pass. They start on demand, keep no data, and end when idle. */
export class Pool {
  private threads: Worker[] = [];
  private readonly orders = new Map<number, Order>();
  private lastId = 0;
  private idle: NodeJS.Timeout | undefined;

  /** Without the path of the worker bundle, or with one thread, every pass stays on the calling thread. */
  constructor(
    private readonly script: string | null,
    private readonly size = Math.min(availableParallelism(), MOST_THREADS),
  ) {}

  /** Starts the threads, so that they load while the caller looks at the files. */
  start(): void {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.dispose(), IDLE_MS).unref();
    while (this.script && this.size > 1 && this.threads.length < this.size) {
      const thread = new Worker(this.script);
      thread.on('message', (message: FromPoolThread) => this.receive(message));
      // An error ends the thread, and its pieces are then done by the caller.
      thread.on('error', () => undefined).on('exit', () => this.forget(thread));
      this.threads.push(thread);
    }
  }

  spread(pass: Pass, pieces: Piece[] | number[]): Spread | null {
    this.start();
    if (this.threads.length === 0) return null;
    clearTimeout(this.idle);
    for (const thread of this.threads) thread.postMessage(pass);
    const underWay: Promise<Output[] | null>[] = [];
    let sent = 0;
    return {
      next: async () => {
        while (sent < pieces.length && underWay.length < AHEAD * this.size) underWay.push(this.send(pieces[sent++]));
        return (await underWay.shift()) ?? null;
      },
      stop: () => {
        this.orders.clear();
        this.idle = setTimeout(() => this.dispose(), IDLE_MS).unref();
      },
    };
  }

  dispose(): void {
    clearTimeout(this.idle);
    for (const thread of this.threads.splice(0)) void thread.terminate();
  }

  private async send(piece: Piece | number): Promise<Output[] | null> {
    const loadOf = (thread: Worker): number =>
      [...this.orders.values()].filter((order) => order.thread === thread).length;
    const thread = this.threads.toSorted((first, second) => loadOf(first) - loadOf(second)).at(0);
    if (!thread) return null;
    const id = ++this.lastId;
    thread.postMessage({ id, piece } satisfies ToPoolThread);
    return new Promise((settle) => this.orders.set(id, { thread, outputs: [], settle }));
  }

  private receive(message: FromPoolThread): void {
    const order = this.orders.get(message.id);
    if (!order) return;
    if ('output' in message) return void order.outputs.push(message.output);
    this.orders.delete(message.id);
    order.settle(message.failed ? null : order.outputs);
  }

  private forget(thread: Worker): void {
    this.threads = this.threads.filter((other) => other !== thread);
    for (const [id, order] of this.orders) if (order.thread === thread) this.receive({ id, failed: true });
  }
}
