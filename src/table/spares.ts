/** Large buffers between uses. Fresh memory costs a page fault every 4 KB, and the collector may still take these. */
const spares = new Map<string, WeakRef<ArrayBufferLike>>();

export function borrow(purpose: string, bytes: number): ArrayBufferLike {
  const spare = spares.get(purpose)?.deref();
  spares.delete(purpose);
  return spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes);
}

export function giveBack(purpose: string, buffer: ArrayBufferLike): void {
  spares.set(purpose, new WeakRef(buffer));
}
