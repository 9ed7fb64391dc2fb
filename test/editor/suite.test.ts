// Runs ./suite inside a real extension host, where VS Code's own API can be asked what the extension did.
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { version } from './harness/desktop';
import { writeSettings } from './harness/host';
import { ROOT } from './harness/project';
import { PATIENCE_MS } from './harness/until';

async function bundle(entry: string, output: string, options: object) {
  const outfile = path.join(ROOT, 'build', output);
  const entryPoints = [path.join(import.meta.dirname, entry)];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', ...options });
  return outfile;
}

async function standIn() {
  const program = await bundle('harness/stand-in.ts', 'stand-in.mjs', {
    format: 'esm',
    banner: { js: '#!/usr/bin/env node' },
  });
  chmodSync(program, 0o755);
  return program;
}

test('the extension suite passes', { timeout: 10 * PATIENCE_MS }, async () => {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'lda-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));
  const [folder, profile] = [path.join(root, 'data'), path.join(root, 'profile')];
  mkdirSync(folder);
  writeSettings(profile);

  const exitCode = await runTests({
    vscodeExecutablePath: process.env.CODE_SERVER ? await standIn() : undefined,
    version,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: await bundle('suite/index.ts', 'suite.js', {}),
    launchArgs: [folder, `--user-data-dir=${profile}`],
  });
  expect(exitCode).toBe(0);
});
