import { Pool } from './pool';

/** Hears how far a stage is, from 0 to 1, and cancels the call by throwing. */
export type Watcher = (stage: string, fraction: number) => void;

/** What a running call reports to, and the threads that it may use. */
export interface RunContext {
  /** Reports how far the current stage is. Throws once the call is cancelled. */
  advance(fraction: number): void;
  /** The same call at another stage. */
  at(stage: string): RunContext;
  pool: Pool;
}

export function createContext(pool: Pool, watch: Watcher, stage = 'Reading'): RunContext {
  return { pool, advance: (fraction) => watch(stage, fraction), at: (next) => createContext(pool, watch, next) };
}

/** For one item of a job, while the other threads are busy with the other items. `heartbeat` may throw to cancel. */
export function serialContext(heartbeat: () => void = () => undefined): RunContext {
  return createContext(new Pool(null), heartbeat);
}
