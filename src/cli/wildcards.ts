import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '../contract/notice';

const WILDCARD = /[*?]/;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.startsWith('.'));
  } catch {
    return [];
  }
}

function matches(pattern: string): string[] {
  const [parent, name] = [path.dirname(pattern), path.basename(pattern)];
  if (!WILDCARD.test(pattern) || parent === pattern) return [pattern];
  const source = name
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  const expression = new RegExp(`^${source}$`, process.platform === 'win32' ? 'isu' : 'su');
  return matches(parent).flatMap((folder) => {
    const names = WILDCARD.test(name) ? namesIn(folder).filter((each) => expression.test(each)) : [name];
    return names
      .sort()
      .map((each) => path.join(folder, each))
      .filter(existsSync);
  });
}

/** The files that an argument stands for. Windows' shells leave * and ? to the program. */
export function expandWildcards(argument: string): string[] {
  const found = existsSync(argument) ? [argument] : matches(argument);
  if (found.length === 0) throw new Refusal(`No file matches ${argument}.`);
  return found;
}
