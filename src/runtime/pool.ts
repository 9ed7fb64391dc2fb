import { availableParallelism } from 'node:os';
import { setImmediate as hearMessages } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { refusalIn } from '../contract/notice';

/** A refused item goes back to the caller, which knows where in the input it lies. An error is a fault of ours. */
type End = 'done' | 'refused' | Error;

export type ToHelper = { name: string; input: unknown } | { id: number; item: unknown };
export type FromHelper = 'ready' | { id: number; output: unknown } | { id: number; end: End };

/** An item that some thread has taken on. */
interface Assignment {
  helper: Worker | null;
  outputs: unknown[];
  end: End | null;
}

/** Beyond this, merging on one thread sets the pace, and more threads only take memory. */
const MOST_THREADS = 8;
/** A helper has one item in hand and one waiting, as the caller cannot give it more while it works itself. */
const IN_HAND = 2;
/** Items per thread that may be taken on beyond the one that is due. */
const AHEAD = 3;
const IDLE_MS = 10_000;

/** Threads that help the calling one with the items of a job. They start on demand, and end when idle. */
export class Pool {
  /** How many items the helpers have finished. */
  helped = 0;
  /** Each helper, and whether it has loaded. */
  private readonly helpers = new Map<Worker, boolean>();
  private readonly assignments = new Map<number, Assignment>();
  private lastId = 0;
  private wake = (): void => undefined;
  private idle: NodeJS.Timeout | undefined;

  /** `threads` counts the calling one. Without the path of the worker bundle, it gets no help. */
  constructor(
    private readonly script: string | null,
    private readonly threads = script ? Math.min(availableParallelism(), MOST_THREADS) : 1,
  ) {}

  /** Starts the helpers, so that they load while the caller does something else. */
  start(): void {
    if (!this.script) return;
    this.endWhenIdle();
    while (this.helpers.size < this.threads - 1) {
      const helper = new Worker(this.script);
      helper.on('message', (message: FromHelper) => this.receive(helper, message));
      // A thread that cannot start, or runs out of memory, ends; the caller then does its items.
      helper.on('error', () => undefined).on('exit', () => this.forget(helper));
      this.helpers.set(helper, false);
    }
  }

  /**
   * Yields the outputs of each item in order, or null for one that the caller is to do itself: no thread has begun it,
   * or it was refused. While a helper is late with the item that is due, this thread works ahead with `local`.
   */
  async *map<Item, Output>(
    name: string,
    input: unknown,
    items: Item[],
    local: (item: Item) => AsyncIterable<Output>,
  ): AsyncGenerator<Output[] | null, undefined> {
    this.start();
    clearTimeout(this.idle);
    for (const helper of this.helpers.keys()) helper.postMessage({ name, input } satisfies ToHelper);
    const firstId = this.lastId;
    this.lastId += items.length;
    let taken = 0;
    try {
      for (let due = 0; due < items.length; due++) {
        const reach = Math.min(items.length, due + 1 + AHEAD * this.threads);
        const assignment = this.assignments.get(firstId + due);
        taken = Math.max(taken, due + 1);
        for (let waiting = true; waiting;) {
          await hearMessages();
          for (let helper; taken < reach && (helper = this.freeHelper(items.length - taken)); taken++) {
            this.assignments.set(firstId + taken, { helper, outputs: [], end: null });
            helper.postMessage({ id: firstId + taken, item: items[taken] } satisfies ToHelper);
          }
          if (!assignment || assignment.end) waiting = false;
          else if (taken < reach) this.assignments.set(firstId + taken, await workAhead(local(items[taken++])));
          else await new Promise<void>((resolve) => (this.wake = resolve));
        }
        this.assignments.delete(firstId + due);
        if (typeof assignment?.end === 'object') throw assignment.end;
        yield assignment?.end === 'done' ? (assignment.outputs as Output[]) : null;
      }
    } finally {
      this.assignments.clear();
      this.endWhenIdle();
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

  /** The helper with the least to do, if it has room. The last items wait for none, so that all finish together. */
  private freeHelper(left: number): Worker | undefined {
    const underWay = [...this.assignments.values()].filter(({ end }) => !end);
    for (let load = 0; load < (left > 1 ? IN_HAND : 1); load++) {
      for (const [helper, ready] of this.helpers)
        if (ready && underWay.filter((each) => each.helper === helper).length === load) return helper;
    }
    return undefined;
  }

  private receive(helper: Worker, message: FromHelper): void {
    if (message === 'ready') return void (this.helpers.has(helper) && this.helpers.set(helper, true));
    const assignment = this.assignments.get(message.id);
    if (!assignment) return;
    if ('output' in message) return void assignment.outputs.push(message.output);
    assignment.end = message.end;
    if (message.end === 'done') this.helped++;
    this.wake();
  }

  private forget(helper: Worker): void {
    this.helpers.delete(helper);
    for (const assignment of this.assignments.values()) if (assignment.helper === helper) assignment.end ??= 'refused';
    this.wake();
  }
}

async function workAhead(produced: AsyncIterable<unknown>): Promise<Assignment> {
  const outputs: unknown[] = [];
  try {
    for await (const output of produced) outputs.push(output);
    return { helper: null, outputs, end: 'done' };
  } catch (error) {
    if (!refusalIn(error)) throw error;
    return { helper: null, outputs: [], end: 'refused' };
  }
}
