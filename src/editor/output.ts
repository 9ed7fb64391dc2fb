import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { harmless } from '../report/characters';
import type { IndexedText } from '../report/text';

const POLLS = 200;
const POLL_MS = 50;
/** A view that already shows this text is still refilled, so one scroll is not enough. */
const REPEATS = 8;

/** The "LDA" output channel, which holds one report at a time and never takes the focus. */
export class Output implements vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('LDA');
  private text = '';

  write(text: string): void {
    this.channel.replace((this.text = text));
  }

  /** Reveals the channel with `text` in it, scrolled to `line`, which counts from 0. */
  async show(text: string, line = 0): Promise<void> {
    this.write(text);
    this.channel.show(true);
    const lines = text.split('\n');
    const showsText = ({ document }: vscode.TextEditor): boolean =>
      document.uri.scheme === 'output' &&
      document.lineCount === lines.length &&
      [0, line].every((at) => document.lineAt(at).text === lines[at]);

    // The view fills in its own time, without saying when, and then jumps to its last line.
    for (let poll = 0, steady = 0; poll < POLLS && steady < REPEATS && this.text === text; poll++) {
      await sleep(POLL_MS);
      const view = vscode.window.visibleTextEditors.find(showsText);
      view?.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.AtTop);
      if (view?.visibleRanges.some(({ start, end }) => start.line <= line && line <= end.line)) steady++;
    }
  }

  /** Reveals a report at the first of these tables that it has. The report's heading is out of sight, so `title` is repeated. */
  showTable({ text, tableLines }: IndexedText, title: string, tableIds: string[]): Promise<void> {
    const line = tableIds.map((id) => tableLines[id]).find((start) => start !== undefined);
    const lines = text.split('\n').map((each, at) => (at === line ? `${harmless(title)}: ${each}` : each));
    return this.show(lines.join('\n'), line);
  }

  dispose(): void {
    this.channel.dispose();
  }
}
