// Desktop VS Code, downloaded by @vscode/test-electron and driven through Electron's debugging protocol.
import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { _electron as electron } from 'playwright-core';
import { companionPath, mirrored, WINDOW, type Host } from './host';
import { EXTENSIONS } from './project';

/** Unset: the newest. */
export const version = process.env.VSCODE_VERSION ?? 'stable';

const folders = (profile: string) => [`--user-data-dir=${profile}`, `--extensions-dir=${EXTENSIONS}`];

export const desktop: Host = {
  async install(vsix, profile) {
    await runVSCodeCommand([...folders(profile), '--install-extension', vsix], { version });
  },
  async start({ folder, profile, restricted, companion }) {
    const args = [...folders(profile), '--no-sandbox', '--skip-welcome', '--skip-release-notes'];
    args.push(companion === 'mirror' ? `--folder-uri=${mirrored(folder)}` : folder);
    if (companion) args.push(`--extensionDevelopmentPath=${companionPath(companion)}`);
    if (!restricted) args.push('--disable-workspace-trust');
    const app = await electron.launch({ executablePath: await downloadAndUnzipVSCode(version), args });
    const page = await app.firstWindow();
    await page.setViewportSize(WINDOW);
    // Closing politely would stop to ask about unsaved files.
    return { page, stop: () => app.evaluate(({ app }) => app.exit()).catch(() => undefined) };
  },
};
