import type { Notice, Refused } from '../contract/notice';
import { harmless } from '../report/characters';
import { flagsText } from './flags';

/** Settles once standard output has taken the data, so that a slow reader slows the writer. */
export function print(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stdout.write(data, () => resolve()));
}

/** A remedy that would take more typing than this is left to its title. */
const LONGEST_FLAGS = 400;

export function tell(prefix: string, { message, remedies = [], needsLabels }: Refused): void {
  const hints = remedies.map(({ title, options }) => {
    const flags = flagsText(options);
    return `  ${title}${flags.length <= LONGEST_FLAGS ? `: ${flags}` : ''}`;
  });
  if (needsLabels) hints.push('  The classes are in another file: --labels FILE');
  process.stderr.write(`${[`${prefix}: ${message}`, ...hints].map(harmless).join('\n')}\n`);
}

export function tellNotices(notices: Notice[]): void {
  for (const notice of notices) tell(notice.level === 'warning' ? 'Warning' : 'Note', notice);
}
