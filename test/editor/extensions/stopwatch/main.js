// Takes orders from the benchmark over loopback, one JSON line each, and answers in kind.
import { connect } from 'node:net';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { createInterface } from 'node:readline';
import * as vscode from 'vscode';

const delays = monitorEventLoopDelay({ resolution: 1 });

const ORDERS = {
  async activate() {
    const start = performance.now();
    await vscode.extensions.getExtension('lda-workbench.lda-workbench').activate();
    return performance.now() - start;
  },
  /** Answers with the clock's time at the start, and at the end of the run. */
  async analyze(file) {
    delays.reset();
    const start = Date.now();
    await vscode.commands.executeCommand('lda.analyze', vscode.Uri.file(file));
    return { start, end: Date.now() };
  },
  longestBlock: () => delays.max / 1e6,
  closeAll: () => vscode.commands.executeCommand('workbench.action.closeAllEditors'),
};

export function activate() {
  delays.enable();
  const socket = connect(Number(process.env.LDA_STOPWATCH_PORT), '127.0.0.1');
  createInterface(socket).on('line', async (line) => {
    const [order, argument] = JSON.parse(line);
    socket.write(`${JSON.stringify((await ORDERS[order](argument)) ?? null)}\n`);
  });
}
