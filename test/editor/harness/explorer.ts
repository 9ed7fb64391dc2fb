import type { Locator, Page } from 'playwright-core';
import { until } from './until';

export class Explorer {
  readonly view: Locator;

  constructor(private readonly page: Page) {
    this.view = page.locator('.explorer-folders-view');
  }

  item(name: string) {
    return this.view.getByRole('treeitem').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  async open(name: string) {
    const tab = this.page.locator(`.editor-group-container.active .tab.active[data-resource-name="${name}"]`);
    // A file that was just written may join the list between the aim and the click.
    await until(`${name} to open`, async () => {
      await this.item(name).dblclick();
      return tab.waitFor({ timeout: 5000 }).then(
        () => true,
        () => false,
      );
    });
  }

  async select(...names: string[]) {
    await this.item(names[0]).click();
    // The file opens, and the Explorer then selects it alone.
    await this.page.locator(`.tab.active[data-resource-name="${names[0]}"]`).waitFor();
    await this.page.locator('.view-line, .monaco-editor-pane-placeholder').first().waitFor();
    for (const name of names.slice(1)) await this.item(name).click({ modifiers: ['ControlOrMeta'] });
  }

  /** Selects the files and opens their context menu. */
  async openMenu(...names: string[]) {
    if (names.length > 1) await this.select(...names);
    await this.item(names[0]).click({ button: 'right' });
    await this.page.getByRole('menu').waitFor();
  }

  async choose(names: string[], entry: string) {
    const item = this.page.getByRole('menuitem', { name: entry, exact: true });
    // A menu opened during start-up lacks the extensions' entries.
    await until(`"${entry}" in the menu`, async () => {
      await this.openMenu(...names);
      return (await item.isVisible()) || this.page.keyboard.press('Escape');
    });
    // A menu ignores clicks in its first moments, but not the keyboard.
    await item.hover();
    await this.page.keyboard.press('Enter');
  }
}
