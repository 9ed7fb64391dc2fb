/** Something large between uses. Fresh memory costs a page fault every 4 KB, and the collector may still take it. */
export class Spare<Thing extends object> {
  private kept: WeakRef<Thing> | undefined;

  take(): Thing | undefined {
    const thing = this.kept?.deref();
    this.kept = undefined;
    return thing;
  }

  keep(thing: Thing): void {
    this.kept = new WeakRef(thing);
  }
}
