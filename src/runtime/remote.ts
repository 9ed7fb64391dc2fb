import { Worker } from 'node:worker_threads';
import type { AnalysisCalls, Progress } from '../contract/analysis';
import { Refusal } from '../contract/notice';
import type { Call, Outcome, Reply } from './protocol';

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

type ArgumentsOf<Method> = Method extends (...args: infer Args) => unknown ? Args : never;
type ValueOf<Method> = Method extends (...args: never) => infer Value ? Awaited<Value> : never;

interface Thread {
  worker: Worker;
  cancelled: Int32Array;
  /** The run whose Result the thread holds. */
  run: Call | null;
  listen(reply: Reply): void;
}

/** How long a cancelled call may take to stop by itself, which keeps the moments, before its thread is ended. */
const GRACE_MS = 150;

/** An analysis on a thread of its own, which `script` starts with `serve`. A lost thread is replaced when next needed. */
export class OpenAnalysis<Calls = AnalysisCalls> {
  private thread: Thread | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private lastRun: Call | null = null;
  private disposed = false;

  constructor(private readonly script: string) {
    this.startThread();
  }

  /** Calls wait their turn. An aborted one rejects at once. */
  call<Name extends keyof Calls & string>(
    name: Name,
    args: ArgumentsOf<Calls[Name]>,
    options: CallOptions = {},
  ): Promise<ValueOf<Calls[Name]>> {
    const { signal } = options;
    const turn = this.queue.then(() => this.perform({ name, args }, options));
    this.queue = turn.catch(() => undefined);
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal?.reason);
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
      void turn
        .then((value) => resolve(value as ValueOf<Calls[Name]>), reject)
        .finally(() => signal?.removeEventListener('abort', abort));
    });
  }

  dispose(): void {
    this.disposed = true;
    void this.thread?.worker.terminate();
  }

  private startThread(): Thread {
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const thread: Thread = {
      worker: new Worker(this.script, { workerData: cancelled }),
      cancelled,
      run: null,
      listen: () => undefined,
    };
    let cause = 'it was ended';
    thread.worker.on('message', (reply: Reply) => thread.listen(reply));
    thread.worker.on('error', (error: Error) => (cause = error.message));
    thread.worker.on('exit', () => this.lose(thread, cause));
    return (this.thread = thread);
  }

  private lose(thread: Thread, cause: string): void {
    if (this.thread === thread) this.thread = null;
    void thread.worker.terminate();
    thread.listen({ refused: { message: `The analysis stopped before it finished: ${cause}. Run it again.` } });
  }

  private async perform(call: Call, options: CallOptions): Promise<unknown> {
    if (this.disposed) throw new Refusal('The analysis is closed.');
    const thread = this.thread ?? this.startThread();
    if (call.name !== 'run' && this.lastRun && thread.run !== this.lastRun) await this.perform(this.lastRun, options);
    const outcome = await this.exchange(thread, call, options);
    if ('refused' in outcome) throw new Refusal(outcome.refused.message, outcome.refused);
    if ('error' in outcome) throw outcome.error;
    if (call.name === 'run') thread.run = call;
    // A run that finished in spite of being cancelled was never shown, so later calls must not speak of it.
    if (call.name === 'run' && !options.signal?.aborted) this.lastRun = call;
    return outcome.value;
  }

  private exchange(thread: Thread, call: Call, { signal, onProgress }: CallOptions): Promise<Outcome> {
    signal?.throwIfAborted();
    return new Promise((resolve) => {
      let deadline: NodeJS.Timeout | undefined;
      const cancel = (): void => {
        Atomics.store(thread.cancelled, 0, 1);
        deadline = setTimeout(() => this.lose(thread, 'it was cancelled'), GRACE_MS);
      };
      signal?.addEventListener('abort', cancel);
      thread.listen = (reply) => {
        if ('progress' in reply) return signal?.aborted ? undefined : onProgress?.(reply.progress);
        clearTimeout(deadline);
        signal?.removeEventListener('abort', cancel);
        resolve(reply);
      };
      Atomics.store(thread.cancelled, 0, 0);
      thread.worker.postMessage(call);
    });
  }
}
