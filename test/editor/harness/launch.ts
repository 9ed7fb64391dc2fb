import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { codeServer } from './code-server';
import { desktop } from './desktop';
import { Folder, type Files } from './folder';
import { writeSettings, type Launch } from './host';
import { PATIENCE_MS } from './until';
import { Workbench } from './workbench';

export const host = process.env.CODE_SERVER ? codeServer : desktop;

/** Starts a fresh editor, with the extension installed, on a new folder that holds `files`. End it with `stop()`. */
export async function launch(options: { files: Files; settings?: object } & Pick<Launch, 'restricted' | 'companion'>) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'lda-')));
  const profile = path.join(root, 'profile');
  const folder = new Folder(path.join(root, 'data'));
  mkdirSync(folder.root);
  for (const [name, content] of Object.entries(options.files)) folder.write(name, content);
  writeSettings(profile, options.settings);

  const { page, stop } = await host.start({ ...options, folder: folder.root, profile });
  page.setDefaultTimeout(PATIENCE_MS);
  const workbench = new Workbench(page, folder, profile, async () => {
    await stop();
    rmSync(root, { recursive: true, force: true, maxRetries: 10 });
  });
  await workbench.explorer.view.waitFor();
  return workbench;
}
