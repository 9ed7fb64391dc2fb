import { randomUUID } from 'node:crypto';
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from '../../contract/notice';

/** Two paths, however spelled or linked, are one file when this is equal. */
async function identityOf(file: string): Promise<string | null> {
  const stats = await stat(file, { bigint: true }).catch(() => null);
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Has `write` fill a temporary file, which becomes `target` only once it is whole. Refuses to replace a source. */
export async function writeWhole<Value>(
  target: string,
  sources: readonly string[],
  write: (temporary: string) => Promise<Value>,
): Promise<Value> {
  const identity = await identityOf(target);
  if (identity && (await Promise.all(sources.map(identityOf))).includes(identity)) {
    throw new Refusal(
      `${path.basename(target)} is one of the files being analyzed, so it was not overwritten. Choose another name.`,
    );
  }
  if (identity && !(await stat(target)).isFile())
    throw new Refusal(`${target} is not a regular file. Choose another name.`);
  const destination = identity ? await realpath(target) : target;
  const temporary = path.join(path.dirname(destination), `.lda-${randomUUID()}.part`);
  try {
    await writeFile(temporary, '', { flag: 'wx', mode: identity ? (await stat(destination)).mode : undefined });
    const value = await write(temporary);
    await rename(temporary, destination);
    return value;
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new Refusal(`${target} could not be written (${message.split(',')[0]}).`) : error;
  }
}
