/** Remembers what one run computed from a set of rows, for the next run on them and no longer. */
export class Reuse {
  private rows: object | null = null;
  private earlier = new Map<string, unknown>();
  private current = new Map<string, unknown>();

  startRun(rows: object): void {
    this.earlier = rows === this.rows ? new Map([...this.earlier, ...this.current]) : new Map();
    this.current = new Map();
    this.rows = rows;
  }

  /** A run that is refused or cancelled never gets here, so it costs nothing that was remembered. */
  finishRun(): void {
    this.earlier.clear();
  }

  /** `inputs` is JSON-safe, and holds all that the value depends on besides the rows. */
  async get<Value>(inputs: unknown[], compute: () => Promise<Value> | Value): Promise<Value> {
    const key = JSON.stringify(inputs);
    const value = (this.current.get(key) ?? this.earlier.get(key) ?? (await compute())) as Value;
    this.current.set(key, value);
    return value;
  }
}
