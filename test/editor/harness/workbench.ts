import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Frame, Page } from 'playwright-core';
import { Explorer } from './explorer';
import type { Folder } from './folder';
import { ROOT } from './project';
import { QuickInput } from './quick-input';
import { until } from './until';

/** A running editor window, used as a person would use it. */
export class Workbench {
  readonly explorer: Explorer;
  readonly quickInput: QuickInput;
  /** Console errors, uncaught exceptions and content-policy violations that came from the extension. */
  readonly errors: string[] = [];

  constructor(
    readonly page: Page,
    readonly folder: Folder,
    private readonly profile: string,
    readonly stop: () => Promise<void>,
  ) {
    this.explorer = new Explorer(page);
    this.quickInput = new QuickInput(page);
    const note = (text: string) => {
      // Chromium says this of every webview that VS Code makes.
      if (text.startsWith('An iframe which has both allow-scripts')) return;
      if (/lda-workbench|Content.Security.Policy/i.test(text)) this.errors.push(text);
    };
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type())) note(`${message.text()} (${message.location().url})`);
    });
    page.on('pageerror', (error) => note(error.stack ?? error.message));
  }

  /** Runs a command by its label in the palette, such as "LDA: Analyze". */
  async run(command: string) {
    // A key pressed during start-up is lost, and an editor that takes the focus closes the palette.
    await until(`the command "${command}"`, async () => {
      await this.page.keyboard.press('F1');
      return this.quickInput.tryToPick(command, '>');
    });
  }

  /** Clicks a button in the active editor's title bar. */
  async clickTitleButton(name: string | RegExp) {
    await this.page.locator('.editor-group-container.active .editor-actions').getByRole('button', { name }).click();
  }

  /** Opens a file, runs "LDA: Analyze" and returns the panel. */
  async analyze(name: string) {
    await this.explorer.open(name);
    await this.run('LDA: Analyze');
    return this.panel();
  }

  /** The page inside the visible LDA panel. A panel that was hidden or reloaded has a new one. */
  panel(): Promise<Frame> {
    return until('the LDA panel', async () => {
      const outer = this.page.locator('iframe.webview.ready:visible').last();
      try {
        const inner = await outer.contentFrame().locator('iframe#active-frame').elementHandle({ timeout: 1000 });
        const frame = await inner?.contentFrame();
        await frame?.locator('#root > *').first().waitFor({ state: 'attached', timeout: 1000 });
        return frame;
      } catch {
        return undefined;
      }
    });
  }

  /** Answers the open save dialog with a name in the folder, and returns the file once it is there. */
  async saveAs(name: string) {
    await this.quickInput.enterPath(this.folder.path(name));
    return this.folder.bytes(name);
  }

  /** The text of the "LDA" output channel, from the file behind it: the view holds only the lines in sight. */
  output() {
    const logs = path.join(this.profile, 'logs');
    const files = readdirSync(logs, { recursive: true, encoding: 'utf8' }).filter((file) => /\d+-LDA\.log$/.test(file));
    return files.length > 0 ? readFileSync(path.join(logs, files.sort().at(-1)!), 'utf8') : '';
  }

  /** A line that is in sight in the Output view. */
  outputLine(text: string | RegExp) {
    return this.page.locator('.output-view .view-line').filter({ hasText: text }).first();
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notifications-toasts .notification-list-item').filter({ hasText: text });
  }

  tab(label: string | RegExp) {
    return this.page.locator('.tabs-container .tab').filter({ hasText: label });
  }

  /** Clicks in the first text editor. */
  async focusText() {
    await this.page
      .locator('.editor-instance .monaco-editor')
      .first()
      .click({ position: { x: 150, y: 100 } });
  }

  /** Adds text at the end of the first text editor, as a paste would. */
  async typeAtEnd(text: string) {
    await this.focusText();
    await this.page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
    await this.paste(text);
  }

  async paste(text: string) {
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press('ControlOrMeta+V');
    await this.page.locator('.tab.active.dirty').waitFor();
  }

  /** The line of the cursor in the active text editor. */
  async cursorLine() {
    const position = await this.page.locator('[id="status.editor.selection"]').innerText();
    return Number(/Ln (\d+)/.exec(position)?.[1]);
  }

  clipboard() {
    return this.page.evaluate<string>('navigator.clipboard.readText()');
  }

  /** Takes a theme's label, such as "Dark Modern" or "Light High Contrast". */
  async setTheme(label: string) {
    await this.run('Preferences: Color Theme');
    await this.quickInput.pick(label);
  }

  /** Closes every editor without saving, and every notification. */
  async reset() {
    await this.page.keyboard.press('Escape');
    const tabs = this.page.locator('.tabs-container .tab');
    if ((await tabs.count()) > 0) await this.run('View: Close All Editors');
    await until('the editors to close', async () => {
      const discard = this.page.getByRole('button', { name: "Don't Save" });
      if (await discard.isVisible()) await discard.click();
      return (await tabs.count()) === 0;
    });
    if (await this.page.locator('.part.panel').isVisible()) await this.run('View: Toggle Panel Visibility');
    if ((await this.notification(/./).count()) > 0) await this.run('Notifications: Clear All Notifications');
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
    await this.explorer.view.waitFor();
  }

  /** Writes build/screenshots/NAME.png. */
  async screenshot(name: string) {
    await this.page.screenshot({ path: path.join(ROOT, 'build', 'screenshots', `${name}.png`) });
  }
}
