import * as vscode from 'vscode';
import type { Progress } from '../../contract/analysis';
import { unlinked } from './notify';

const SLOW_MS = 1000;

/** The abort signal and progress callback that an open analysis takes with a call. */
export interface ProgressMonitor {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** Runs `task`. Once it has proved slow, a notification shows its progress and offers to abort `controller`. */
export async function withProgressIfSlow<Value>(
  title: string,
  task: (watch: ProgressMonitor) => Promise<Value>,
  controller = new AbortController(),
): Promise<Value> {
  let latest: Progress | undefined;
  let show = (): void => undefined;
  const running = task({
    signal: controller.signal,
    onProgress(progress) {
      latest = progress;
      show();
    },
  });

  const timer = setTimeout(() => {
    const options = { location: vscode.ProgressLocation.Notification, title: unlinked(title), cancellable: true };
    void vscode.window.withProgress(options, (notification, token) => {
      token.onCancellationRequested(() => controller.abort());
      // In words, because the notification's bar cannot start again with each stage.
      show = () => notification.report({ message: latest && `${latest.stage}, ${Math.round(100 * latest.fraction)}%` });
      show();
      return Promise.allSettled([running]);
    });
  }, SLOW_MS);
  return running.finally(() => clearTimeout(timer));
}
