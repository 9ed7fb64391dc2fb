import { Worker } from 'node:worker_threads';
import type { Progress } from '../contract/analysis';
import { Refusal } from '../contract/notice';
import type { Call, Reply, Response } from './protocol';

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
export class OpenAnalysis<Calls> {
  private thread: Thread | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private lastRun: { call: Call; version: string } | null = null;
  private disposed = false;

  constructor(private readonly script: string) {
    this.startThread();
  }

  /** Calls run one after another. An aborted one rejects at once. */
  call<Name extends keyof Calls & string>(
    name: Name,
    args: ArgumentsOf<Calls[Name]>,
    options: CallOptions = {},
  ): Promise<ValueOf<Calls[Name]>> {
    const { signal } = options;
    const pending = this.queue.then(() => this.perform({ name, args }, options));
    this.queue = pending.catch(() => undefined);
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal?.reason);
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
      void pending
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
    if (call.name !== 'run') await this.restore(thread, options);
    const { value, version } = await this.request(thread, call, options);
    if (call.name === 'run') thread.run = call;
    // A run that finished in spite of being cancelled was never shown, so later calls must not speak of it.
    if (call.name === 'run' && !options.signal?.aborted) this.lastRun = { call, version };
    return value;
  }

  /** Gives a thread that lacks it the Result that the user was last shown, if the files are still the same. */
  private async restore(thread: Thread, options: CallOptions): Promise<void> {
    const { lastRun } = this;
    if (!lastRun || thread.run === lastRun.call) return;
    thread.run = null;
    const { version } = await this.request(thread, lastRun.call, options);
    if (version !== lastRun.version)
      throw new Refusal('The data changed after this result was computed. Run it again.');
    thread.run = lastRun.call;
  }

  private async request(
    thread: Thread,
    call: Call,
    options: CallOptions,
  ): Promise<{ value: unknown; version: string }> {
    const response = await this.exchange(thread, call, options);
    if ('refused' in response) throw new Refusal(response.refused.message, response.refused);
    if ('error' in response) throw response.error;
    return response;
  }

  private exchange(thread: Thread, call: Call, { signal, onProgress }: CallOptions): Promise<Response> {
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
