import { open } from 'node:fs/promises';

/** Takes bytes, and settles when it is ready for more. */
export type Sink = (bytes: Uint8Array) => Promise<unknown>;

/** Without it, Excel reads a CSV file in the system's code page, and garbles every accent. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** Streams CSV into a file. */
export async function intoFile<Value>(path: string, produce: (write: Sink) => Promise<Value>): Promise<Value> {
  const file = await open(path, 'w');
  try {
    await file.writeFile(BYTE_ORDER_MARK);
    return await produce((bytes) => file.writeFile(bytes));
  } finally {
    await file.close();
  }
}
