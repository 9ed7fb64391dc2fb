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
  async pick(label: string, prefix = '') {
    const row = this.labels.getByText(label, { exact: true }).first();
    // Only an edit filters the list again, so an entry that arrives late needs the label typed anew.
    await until(`"${label}" in the quick pick`, async () => {
      await this.field.fill(prefix);
      await this.field.fill(prefix + label);
      return row.click({ timeout: 2000 }).then(
        () => true,
        () => false,
      );
    });
  }

  /** Answers an open or save dialog. Returns the path that it had suggested. */
  async enterPath(path: string) {
    await this.widget.getByRole('button', { name: 'Show Local' }).or(this.labels.getByText('..')).first().waitFor();
    const suggested = await until('a suggested path', () => this.field.inputValue());
    const title = this.widget.locator('.quick-input-title');
    const asked = await title.innerText();
    // The dialog rewrites its field while it lists a folder, and ignores Enter until it is done.
    await until('the dialog to take the path', async () => {
      if (!(await this.field.isVisible()) || (await title.innerText()) !== asked) return true;
      if ((await this.field.inputValue()) === path) await this.widget.page().keyboard.press('Enter');
      else await this.field.fill(path, { timeout: 1000 }).catch(() => undefined);
      await this.widget.page().waitForTimeout(300);
    });
    return suggested;
  }
}
