import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Frame } from 'playwright-core';
import { expect } from 'vitest';
import { until, type Workbench } from '../harness';

export const FORGETFUL = { 'lda.rememberChoices': false };
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The results panel, used as a person would use it. */
export class Panel {
  constructor(
    private readonly code: Workbench,
    readonly frame: Frame,
  ) {}

  static async of(code: Workbench, file?: string) {
    return new Panel(code, await (file ? code.analyze(file) : code.panel()));
  }

  button(name: string | RegExp) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  field(label: string) {
    return this.frame.getByLabel(label, { exact: true });
  }

  figure(id: string) {
    return this.frame.locator(`figure[data-figure="${id}"]`);
  }

  /** Waits until the element's text has this in it. */
  shows(selector: string, text: string | RegExp) {
    return expect.poll(async () => (await this.frame.locator(selector).allTextContents()).join('\n')).toMatch(text);
  }

  async choose(label: string, option: string) {
    await this.field(label).selectOption({ label: option });
  }

  async enter(label: string, text: string) {
    await this.field(label).fill(text);
    await this.field(label).press('Enter');
  }

  async pickFromMenu(menu: string, item: string) {
    await this.button(menu).click();
    await this.frame.getByRole('menuitem', { name: item }).click();
  }

  /** A plot's pixels, once it is drawn. */
  pixels(id: string) {
    return this.figure(id)
      .locator('canvas')
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  /** Does something, and waits for it to change each of these plots. */
  async redraws(ids: string[], action: () => Promise<unknown>) {
    const before = await Promise.all(ids.map((id) => this.pixels(id)));
    await action();
    for (const [at, id] of ids.entries())
      await until(`${id} to change`, async () => (await this.pixels(id)) !== before[at]);
  }

  /** Scrolls a plot into sight, and returns where it is in the window. */
  async box(id: string) {
    await this.figure(id).locator('canvas').waitFor();
    const plot = this.figure(id).locator('.plot');
    await plot.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    // The window routes the mouse by where things lay when it last painted.
    await plot.hover({ position: { x: 2, y: 2 } });
    return (await plot.boundingBox())!;
  }

  /** Presses and moves between two places given as shares of the plot, and leaves the button down. */
  async drag(id: string, from: [number, number], to: [number, number]) {
    const { x, y, width, height } = await this.box(id);
    const { mouse } = this.code.page;
    await mouse.move(x + from[0] * width, y + from[1] * height);
    await mouse.down();
    await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
  }

  /** The plot's spec, as the user would save it. */
  async spec(title: string, file: string) {
    await this.pickFromMenu(`Export plot: ${title}`, 'Vega-Lite');
    return JSON.parse((await this.code.saveAs(file)).toString());
  }

  caseLines() {
    return this.frame.locator('.cases tbody td:first-child').allTextContents();
  }

  /** What axe finds serious or critical. */
  async violations() {
    await this.frame.evaluate(AXE);
    const { violations } = await this.frame.evaluate<{ violations }>(
      'axe.run(document, { iframes: false, preload: false })',
    );
    return violations
      .filter(({ impact }) => ['serious', 'critical'].includes(impact))
      .map(
        ({ id, nodes }) => `${id}: ${nodes.map(({ html, failureSummary }) => `${html} ${failureSummary}`).slice(0, 3)}`,
      );
  }
}
