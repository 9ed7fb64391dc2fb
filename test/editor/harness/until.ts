import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 1000 * Number(process.env.PATIENCE ?? 30);

/** Asks again and again until the answer is truthy, and returns it. */
export async function until<T>(what: string, ask: () => T | Promise<T>, patienceMs = PATIENCE_MS) {
  for (const end = Date.now() + patienceMs; Date.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
