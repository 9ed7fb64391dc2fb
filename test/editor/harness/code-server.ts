// VS Code as a server on loopback, shown in headless Chromium. Linux and macOS only.
import { execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { chromium, type Page } from 'playwright-core';
import { companionPath, mirrored, WINDOW, type Host, type Launch } from './host';
import { EXTENSIONS } from './project';
import { PATIENCE_MS, until } from './until';

const program = () => path.resolve(process.env.CODE_SERVER!);

function invocation(profile: string) {
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    // The launcher takes the first `node` on the PATH, which must be the one beside it.
    PATH: [path.dirname(program()), process.env.PATH].join(path.delimiter),
    EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: profile,
    XDG_DATA_HOME: profile,
    TMPDIR: profile,
    // The first would move the server off its address, the second hand the command to a running editor.
    PORT: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  const args = [
    `--user-data-dir=${profile}`,
    `--extensions-dir=${EXTENSIONS}`,
    '--disable-telemetry',
    '--disable-update-check',
  ];
  return { env, args };
}

function launchChromium() {
  const onPath = process.env.PATH!.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('Put chromium on the PATH, or name the program in CHROMIUM.');
  const loopbackOnly = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', loopbackOnly] });
}

/** Starts the server and a blank page. `open` loads the workbench, given the paths to develop or test. */
export async function serve({ folder, profile, restricted, companion }: Launch) {
  const { env, args } = invocation(profile);
  args.push('--bind-addr=127.0.0.1:0', '--auth=none', '--disable-proxy');
  if (!restricted) args.push('--disable-workspace-trust');
  // Detached, it leads a process group, so its extension hosts end with it.
  const server = spawn(program(), args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  server.stdout.on('data', (text) => (log += text));
  server.stderr.on('data', (text) => (log += text));
  const endServer = () => {
    process.off('exit', endServer);
    if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.on('exit', endServer);

  const browser = await launchChromium();
  const page: Page = await browser.newPage({ viewport: WINDOW, permissions: ['clipboard-read', 'clipboard-write'] });
  const address = await until('code-server to listen', () => {
    if (server.exitCode !== null) throw new Error(`code-server ended:\n${log}`);
    return /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(log)?.[1];
  });
  return {
    page,
    open(paths: Record<string, string>) {
      const payload = Object.entries(paths).map(([key, file]) => [key, `vscode-remote://${address}${encodeURI(file)}`]);
      const query = { folder: companion === 'mirror' ? mirrored(folder) : folder, payload: JSON.stringify(payload) };
      return page.goto(`http://${address}/?${new URLSearchParams(query)}`, { timeout: PATIENCE_MS });
    },
    async stop() {
      await browser.close();
      endServer();
    },
  };
}

export const codeServer: Host = {
  async install(vsix, profile) {
    const { env, args } = invocation(profile);
    await promisify(execFile)(program(), [...args, '--install-extension', vsix], { env });
  },
  async start(launch) {
    const served = await serve(launch);
    await served.open(launch.companion ? { extensionDevelopmentPath: companionPath(launch.companion) } : {});
    return served;
  },
};
