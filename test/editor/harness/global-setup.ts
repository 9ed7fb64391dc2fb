import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { host } from './launch';
import { EXTENSIONS, VSIX } from './project';

/** Packages the extension and installs it, as a user would get it. KEEP_INSTALLED keeps the last run's. */
export default async function installExtension() {
  if (process.env.KEEP_INSTALLED) return;
  execSync('npm run package');
  rmSync(EXTENSIONS, { recursive: true, force: true });
  await host.install(VSIX, path.join(EXTENSIONS, '..', 'installer'));
}
