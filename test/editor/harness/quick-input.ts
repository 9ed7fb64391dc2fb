import type { Locator, Page } from 'playwright-core';
import { until } from './until';

/** The box at the top of the window: the palette, quick picks, input boxes and file dialogs. */
export class QuickInput {
  readonly widget: Locator;
  readonly field: Locator;
  readonly labels: Locator;

  constructor(page: Page) {
    this.widget = page.locator('.quick-input-widget');
    this.field = this.widget.locator('.quick-input-box input');
    this.labels = this.widget.locator('.monaco-list-row .quick-input-list-row:first-child .label-name');
  }

  titled(title: string) {
    return this.widget.locator('.quick-input-title').getByText(title, { exact: true }).waitFor();
  }

  /** Types the label and clicks its row. */
  async pick(label: string) {
    // Only an edit filters the list again, so an entry that arrives late needs the label typed anew.
    await until(`"${label}" in the quick pick`, () => this.tryToPick(label));
  }

  async tryToPick(label: string, prefix = '') {
    const briefly = { timeout: 3000 };
    try {
      await this.field.fill(prefix, briefly);
      await this.field.fill(prefix + label, briefly);
      // A click that timed out may still have landed, and a command must not run twice.
      await this.labels.getByText(label, { exact: true }).first().hover(briefly);
    } catch {
      return false;
    }
    await this.widget.page().mouse.down();
    await this.widget.page().mouse.up();
    return true;
  }

  /** Answers an open or save dialog, agreeing to overwrite. Returns the path that it had suggested. */
  async enterPath(path: string) {
    const isListing = () => this.widget.locator('.quick-input-progress.active.infinite').isVisible();
    await this.labels.getByText('..', { exact: true }).waitFor();
    const suggested = await until('a suggested path', async () => !(await isListing()) && this.field.inputValue());
    const title = this.widget.locator('.quick-input-title');
    const asked = await title.innerText();
    // The dialog rewrites its field while it lists a folder, and ignores Enter until it is done.
    await until('the dialog to take the path', async () => {
      if (!(await this.field.isVisible())) return true;
      const now = await title.innerText();
      if (now !== asked && !now.includes('already exists')) return true;
      if (await isListing()) return false;
      if ((await this.field.inputValue()) === path) await this.widget.page().keyboard.press('Enter');
      else await this.field.fill(path, { timeout: 1000 }).catch(() => undefined);
      await this.widget.page().waitForTimeout(300);
    });
    return suggested;
  }
}
