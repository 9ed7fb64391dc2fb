import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';

/** What tells that a file is still the one that was first read. */
export interface Stamp {
  size: number;
  modified: number;
  inode: number;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it does not exist',
  EACCES: 'you have no permission to read it',
  EPERM: 'you have no permission to read it',
  EBUSY: 'another program has locked it',
};

function refusingFailure<T>(input: Input, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Refusal(`${input.name} cannot be read: ${CAUSES[code] ?? message}.`);
  }
}

export function stampOf(input: Input): Stamp {
  if ('bytes' in input) return { size: input.bytes.length, modified: 0, inode: 0 };
  const stats = refusingFailure(input, () => statSync(input.path));
  if (stats.isDirectory()) throw new Refusal(`${input.name} is a folder. Choose the data files in it.`);
  if (!stats.isFile()) throw new Refusal(`${input.name} is a pipe or a device. Save its data to a file first.`);
  return { size: stats.size, modified: stats.mtimeMs, inode: stats.ino };
}

/** Fills `target` from `position` on, and returns how many bytes there were. */
export function readInto(input: Input, target: Uint8Array, position: number): number {
  if ('bytes' in input) {
    const part = input.bytes.subarray(position, position + target.length);
    target.set(part);
    return part.length;
  }
  return refusingFailure(input, () => {
    const descriptor = openSync(input.path, 'r');
    try {
      let filled = 0;
      for (let count = 1; count > 0 && filled < target.length; filled += count) {
        count = readSync(descriptor, target, filled, target.length - filled, position + filled);
      }
      return filled;
    } finally {
      closeSync(descriptor);
    }
  });
}

export function readBytes(input: Input, position: number, length: number): Buffer<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  return bytes.subarray(0, readInto(input, bytes, position));
}
