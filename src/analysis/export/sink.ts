import { open } from 'node:fs/promises';

/** Takes bytes, and settles when it is ready for more. */
export type Sink = (bytes: Uint8Array) => Promise<unknown>;

export async function intoFile<Value>(path: string, produce: (write: Sink) => Promise<Value>): Promise<Value> {
  const file = await open(path, 'w');
  try {
    return await produce((bytes) => file.writeFile(bytes));
  } finally {
    await file.close();
  }
}
