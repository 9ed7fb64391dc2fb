import { availableParallelism } from 'node:os';
import { setImmediate as hearMessages } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Block } from '../table/read/block';
import type { Plan } from '../table/plan';
import type { Piece } from '../analysis/rows/piece';
import type { TaskName } from '../analysis/tasks/tasks';
import type { TURNS } from '../analysis/threads/turns';

/** A pass goes over the pieces of a plan's files, or takes numbered turns at one block. */
export type Pass = { job: unknown } & ({ name: TaskName; plan: Plan } | { name: keyof typeof TURNS; block: Block });
export type ToHelper = Pass | { id: number; piece: Piece | number };
export type FromHelper = 'ready' | { id: number; output: unknown } | { id: number; failed: boolean };

/** A piece that some thread has taken on. */
interface Order {
  helper: Worker | null;
  outputs: unknown[];
  state: 'under way' | 'done' | 'failed';
}

/** Beyond this, merging on one thread sets the pace, and more threads only take memory. */
const MOST_THREADS = 8;
/** A helper has one piece in hand and one waiting, as the caller cannot give it more while it works itself. */
const IN_HAND = 2;
/** Pieces per thread that may be taken on beyond the one that is due. */
const AHEAD = 3;
const IDLE_MS = 10_000;

/** Threads that help the calling one with the pieces of a pass. They start on demand, and end when idle. */
export class Pool {
  /** Each helper, and whether it has loaded. */
  private readonly helpers = new Map<Worker, boolean>();
  private readonly orders = new Map<number, Order>();
  private lastId = 0;
  private wake = (): void => undefined;
  private idle: NodeJS.Timeout | undefined;

  /** `threads` counts the calling one. Without the path of the worker bundle, it gets no help. */
  constructor(
    private readonly script: string | null,
    private readonly threads = Math.min(availableParallelism(), MOST_THREADS),
  ) {}

  /** Starts the helpers, so that they load while the caller looks at the files. */
  start(): void {
    this.endWhenIdle();
    while (this.script && this.helpers.size < this.threads - 1) {
      const helper = new Worker(this.script);
      helper.on('message', (message: FromHelper) => this.receive(helper, message));
      // An error ends the thread, and its pieces are then done by the caller.
      helper.on('error', () => undefined).on('exit', () => this.forget(helper));
      this.helpers.set(helper, false);
    }
  }

  /**
   * Yields the outputs of each piece in order, or null for one that the caller is to do itself: none has begun it, or
   * it failed. While a helper is late with the piece that is due, this thread works ahead with `here`.
   */
  async *spread<Each extends Piece | number, Output>(
    pass: Pass,
    pieces: Each[],
    here: (piece: Each) => AsyncIterable<Output>,
  ): AsyncGenerator<Output[] | null, undefined> {
    this.start();
    clearTimeout(this.idle);
    for (const helper of this.helpers.keys()) helper.postMessage(pass);
    const firstId = this.lastId;
    this.lastId += pieces.length;
    let taken = 0;
    try {
      for (let due = 0; due < pieces.length; due++) {
        const reach = Math.min(pieces.length, due + 1 + AHEAD * this.threads);
        const order = this.orders.get(firstId + due);
        taken = Math.max(taken, due + 1);
        for (let waiting = true; waiting;) {
          await hearMessages();
          for (let helper; taken < reach && (helper = this.freeHelper(pieces.length - taken)); taken++) {
            this.orders.set(firstId + taken, { helper, outputs: [], state: 'under way' });
            helper.postMessage({ id: firstId + taken, piece: pieces[taken] } satisfies ToHelper);
          }
          if (order?.state !== 'under way') waiting = false;
          else if (taken < reach) this.orders.set(firstId + taken, await workAhead(here, pieces[taken++]));
          else await new Promise<void>((resolve) => (this.wake = resolve));
        }
        this.orders.delete(firstId + due);
        yield order?.state === 'done' ? (order.outputs as Output[]) : null;
      }
    } finally {
      this.orders.clear();
      this.endWhenIdle();
    }
  }

  /** The outcomes of `count` numbered turns, in order. Helpers take part only if that is `worthIt`. */
  async *turns<Outcome>(
    pass: Extract<Pass, { block: Block }>,
    count: number,
    take: (turn: number) => Outcome | Promise<Outcome>,
    worthIt: boolean,
  ): AsyncGenerator<Outcome> {
    const numbers = [...Array(count).keys()];
    let turn = 0;
    for await (const done of worthIt ? this.spread(pass, numbers, asPieces(take)) : numbers.map(() => null)) {
      yield done ? done[0] : await take(turn);
      turn++;
    }
  }

  dispose(): void {
    clearTimeout(this.idle);
    for (const helper of this.helpers.keys()) void helper.terminate();
    this.helpers.clear();
  }

  private endWhenIdle(): void {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.dispose(), IDLE_MS).unref();
  }

  /** The helper with the least to do, if it has room. The last pieces wait for none, so that all finish together. */
  private freeHelper(left: number): Worker | undefined {
    const underWay = [...this.orders.values()].filter(({ state }) => state === 'under way');
    for (let load = 0; load < (left > 1 ? IN_HAND : 1); load++) {
      for (const [helper, ready] of this.helpers)
        if (ready && underWay.filter((order) => order.helper === helper).length === load) return helper;
    }
    return undefined;
  }

  private receive(helper: Worker, message: FromHelper): void {
    if (message === 'ready') return void (this.helpers.has(helper) && this.helpers.set(helper, true));
    const order = this.orders.get(message.id);
    if (!order) return;
    if ('output' in message) return void order.outputs.push(message.output);
    order.state = message.failed ? 'failed' : 'done';
    this.wake();
  }

  private forget(helper: Worker): void {
    this.helpers.delete(helper);
    for (const order of this.orders.values())
      if (order.helper === helper && order.state === 'under way') order.state = 'failed';
    this.wake();
  }
}

/** A turn as a piece, whose one output is its outcome. */
export function asPieces<Outcome>(
  take: (turn: number) => Outcome | Promise<Outcome>,
): (turn: number) => AsyncIterable<Outcome> {
  return async function* (turn) {
    yield await take(turn);
  };
}

async function workAhead<Each>(here: (piece: Each) => AsyncIterable<unknown>, piece: Each): Promise<Order> {
  const outputs: unknown[] = [];
  try {
    for await (const output of here(piece)) outputs.push(output);
    return { helper: null, outputs, state: 'done' };
  } catch {
    // It is done again in its turn, where the line numbers are known, and any real error is met then.
    return { helper: null, outputs: [], state: 'failed' };
  }
}
