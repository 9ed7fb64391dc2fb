import { spawn } from 'node:child_process';

/**
 * Opens a file in its usual program, and tells whether that worked. VS Code's `openExternal` passes a percent-encoded
 * URL, which Windows does not find if the path has an accent. In a variable, the path is never read as a command.
 */
export function openOnWindows(path: string): Promise<boolean> {
  const env = { ...process.env, LDA_FILE: path };
  const shell = spawn('start "" "%LDA_FILE%"', { shell: true, env, stdio: 'ignore', windowsHide: true });
  return new Promise((resolve) => shell.on('error', () => resolve(false)).on('exit', (code) => resolve(code === 0)));
}
