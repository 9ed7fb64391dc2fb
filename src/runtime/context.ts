import type { Pool } from './pool';

/** What a running call reports to, and works with. */
export interface Work {
  /** Reports how far the current stage is. Throws once the call is cancelled. */
  advance(fraction: number): void;
  /** The same call at another stage. */
  at(stage: string): Work;
  pool: Pool;
}

export type Watcher = (stage: string, fraction: number) => void;

export function startWork(pool: Pool, watch: Watcher, stage = 'Reading'): Work {
  return { pool, advance: (fraction) => watch(stage, fraction), at: (next) => startWork(pool, watch, next) };
}
