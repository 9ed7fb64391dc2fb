import { readFileSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { writeWhole } from '../../src/analysis/export/write-whole';
import { scratchFolder } from '../support/data';

// A drive that gives every file one id, as WebDAV does on Windows.
vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  const stat = async (file, options) => Object.assign(await real.stat(file, options), { ino: 0 });
  return { ...real, stat, rename: vi.fn(real.rename) };
});

const scratch = scratchFolder();
const write = (temporary: string) => writeFile(temporary, 'new');

test('on a drive without file ids, another file is replaced and a source is not', async () => {
  const [source, target] = [scratch('source.csv', 'the data'), scratch('rows.csv', 'old')];
  await writeWhole(target, [source], write);
  await expect(writeWhole(source, [source], write)).rejects.toThrow(/being analyzed/);
  expect([source, target].map((file) => readFileSync(file, 'utf8'))).toEqual(['the data', 'new']);
});

test('a file that is held for a moment, as by a virus scanner, is replaced', async () => {
  vi.mocked(rename).mockRejectedValueOnce({ code: 'EPERM' }).mockRejectedValueOnce({ code: 'EBUSY' });
  await writeWhole(scratch('held.csv', 'old'), [], write);
  expect(readFileSync(scratch('held.csv'), 'utf8')).toBe('new');
});
