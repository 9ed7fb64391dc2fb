import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

const LOOKS = 40;
const LOOK_MS = 50;
/** A view that already held this text passes for filled, and is then filled again. */
const REPEATS = 8;

/** The "LDA" output channel, which holds one report at a time and never takes the focus. */
export class Output implements vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('LDA');
  private text = '';

  write(text: string): void {
    this.channel.replace((this.text = text));
  }

  /** Reveals the channel with `text` in it, scrolled to the line that is `heading`, or else to the top. */
  async show(text: string, heading?: string): Promise<void> {
    this.write(text);
    this.channel.show(true);
    const lines = text.split('\n');
    const line = heading ? Math.max(0, lines.indexOf(heading)) : 0;
    const holdsText = ({ document }: vscode.TextEditor): boolean =>
      document.uri.scheme === 'output' && document.lineCount === lines.length && document.lineAt(0).text === lines[0];

    // The view fills in its own time, without saying when, and then jumps to its last line.
    for (let look = 0, steady = 0; look < LOOKS && steady < REPEATS && this.text === text; look++) {
      await sleep(LOOK_MS);
      const view = vscode.window.visibleTextEditors.find(holdsText);
      view?.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.AtTop);
      if (view) steady++;
    }
  }

  dispose(): void {
    this.channel.dispose();
  }
}
