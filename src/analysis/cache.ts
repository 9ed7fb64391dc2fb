/**
 * What the last run computed, for the next run and no longer. The invariant is that a warm run equals a fresh one, so a
 * key names all that its value depends on.
 */
export class Cache {
  private earlier = new Map<string, unknown>();
  private current = new Map<string, unknown>();
  private readonly ids = new WeakMap<object, number>();
  private lastId = 0;

  /** `keepsRows`: further runs are likely enough to keep some numbers for each row. */
  constructor(readonly keepsRows: boolean) {}

  startRun(): void {
    this.earlier = new Map([...this.earlier, ...this.current]);
    this.current = new Map();
  }

  /** Forgets what this run has not asked for so far. */
  prune(): void {
    this.earlier.clear();
  }

  /** Stands in a key for an object that is too large for one, and never changes. */
  idOf(object: object): number {
    if (!this.ids.has(object)) this.ids.set(object, ++this.lastId);
    return this.ids.get(object) ?? 0;
  }

  /** `key` is JSON-safe. `holds` checks what a key cannot say. */
  async get<Value>(
    key: unknown[],
    compute: () => Promise<Value> | Value,
    holds: (value: Value) => boolean = () => true,
  ): Promise<Value> {
    const text = JSON.stringify(key);
    const known = (this.current.get(text) ?? this.earlier.get(text)) as Value | undefined;
    const value = known !== undefined && holds(known) ? known : await compute();
    this.current.set(text, value);
    return value;
  }
}
