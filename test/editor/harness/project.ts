import { readFileSync } from 'node:fs';
import path from 'node:path';

/** npm runs every script from the project's root. */
export const ROOT = process.cwd();

const { name, version } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
export const VSIX = path.join(ROOT, `${name}-${version}.vsix`);

/** Where the .vsix is installed, once for all test files. */
export const EXTENSIONS = path.join(ROOT, '.vscode-test', 'installed');

/** The text of a bundled sample, such as "iris.csv". */
export function sample(name: string) {
  return readFileSync(path.join(ROOT, 'media', 'samples', name), 'utf8');
}
