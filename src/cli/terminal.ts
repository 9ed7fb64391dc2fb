import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { Refusal, type Notice, type Refused } from '../contract/notice';
import type { Input } from '../contract/reading';
import { harmless } from '../report/characters';
import { flagsText } from './flags';

export function inputOf(file: string): Input & { path: string } {
  return { name: path.basename(file), path: path.resolve(file) };
}

export function readText(file: string): Promise<string> {
  return readFile(file, 'utf8').catch(({ message }: Error) => {
    throw new Refusal(`${file} could not be read (${message.split(',')[0]}).`);
  });
}

/** Settles once standard output has taken the data, so that a slow reader slows the writer. */
export function print(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stdout.write(data, () => resolve()));
}

/** A remedy that would take more typing than this is left to its title. */
const LONGEST_FLAGS = 400;

export function tell(prefix: string, { message, remedies = [] }: Refused): void {
  const hints = remedies.map(({ title, options }) => {
    const flags = flagsText(options);
    return `  ${title}${flags.length <= LONGEST_FLAGS ? `: ${flags}` : ''}`;
  });
  process.stderr.write(`${[`${prefix}: ${message}`, ...hints].map(harmless).join('\n')}\n`);
}

export function tellNotices(notices: Notice[]): void {
  for (const notice of notices) tell(notice.level === 'warning' ? 'Warning' : 'Note', notice);
}
