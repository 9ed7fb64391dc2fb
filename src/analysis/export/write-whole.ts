import { rmSync } from 'node:fs';
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../contract/notice';

/** How Windows refuses to replace a file that is open elsewhere. A virus scanner or an indexer soon lets go. */
const HELD = ['EPERM', 'EBUSY', 'EACCES'];
const RETRY_MS = [50, 100, 200, 400, 800];

/** The path with its links followed, as far as it exists and the drive can tell. */
export async function resolved(file: string): Promise<string> {
  const inFolder = async (): Promise<string> => path.join(await realpath(path.dirname(file)), path.basename(file));
  return realpath(file)
    .catch(inFolder)
    .catch(() => path.resolve(file));
}

/** Equal for two names of one file. Some drives, such as WebDAV's, give all files one id, so size and time count too. */
async function identityOf(file: string): Promise<string | null> {
  const stats = await stat(file, { bigint: true }).catch(() => null);
  return stats && [stats.dev, stats.ino, stats.size, stats.mtimeNs].join();
}

async function isAmong(file: string, others: readonly string[]): Promise<boolean> {
  const isSame = async (key: (file: string) => Promise<string | null>): Promise<boolean> =>
    (await Promise.all(others.map(key))).includes(await key(file));
  // The identity of a file that is still growing differs from one look to the next.
  return (await isSame(resolved)) || isSame(identityOf);
}

async function replace(temporary: string, destination: string): Promise<void> {
  for (const pause of [...RETRY_MS, 0]) {
    try {
      return await rename(temporary, destination);
    } catch (error) {
      if (!HELD.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await sleep(pause);
    }
  }
  throw new Refusal(
    `${path.basename(destination)} could not be replaced: it is in use, or read-only. ` +
      'If it is open, close it in the other program and try again.',
  );
}

/** Has `write` fill a temporary file, which becomes `target` only once it is whole. Refuses to replace a source. */
export async function writeWhole<Value>(
  target: string,
  sources: readonly string[],
  write: (temporary: string) => Promise<Value>,
): Promise<Value> {
  const existing = await stat(target).catch(() => null);
  if (existing && (await isAmong(target, sources))) {
    throw new Refusal(
      `${path.basename(target)} is one of the files being analyzed, so it was not overwritten. Choose another name.`,
    );
  }
  if (existing && !existing.isFile()) throw new Refusal(`${target} is not a regular file. Choose another name.`);
  const destination = await resolved(target);
  const temporary = path.join(path.dirname(destination), `.lda-${crypto.randomUUID()}.part`);
  const removeAtExit = (): void => rmSync(temporary, { force: true });
  process.on('exit', removeAtExit);
  try {
    await writeFile(temporary, '', { flag: 'wx', mode: existing?.mode });
    const value = await write(temporary);
    await replace(temporary, destination);
    return value;
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new Refusal(`${target} could not be written (${message.split(',')[0]}).`) : error;
  } finally {
    process.off('exit', removeAtExit);
  }
}
